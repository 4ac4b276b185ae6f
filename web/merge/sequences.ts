import { diff3Merge, diffIndices } from 'node-diff3';

export interface Sides<Value> {
  readonly base: Value;
  readonly mine: Value;
  readonly theirs: Value;
}

/**
 * diff3 also calls it a conflict when two changes merely touch, as on neighbouring lines. This takes both, and gives
 * undefined only if they overlap or add at one place.
 */
function sideBySide({ base, mine, theirs }: Sides<string[]>): string[] | undefined {
  const hunks = [...diffIndices(base, mine), ...diffIndices(base, theirs)]
    .map(({ buffer1: [start, length], buffer2Content }) => ({ start, end: start + length, items: buffer2Content }))
    .sort((a, b) => a.start - b.start || a.end - b.end);
  const merged: string[][] = [];
  let last: (typeof hunks)[number] | undefined;
  for (const hunk of hunks) {
    if (last && (hunk.start < last.end || hunk.end === last.start)) return undefined;
    merged.push(base.slice(last?.end ?? 0, hunk.start), hunk.items);
    last = hunk;
  }
  return [...merged, base.slice(last?.end)].flat();
}

/** Both sides' changes to a sequence. `settle` decides a stretch that both changed, which begins at `at` in the base. */
export function mergeSequence(
  { base, mine, theirs }: Sides<string[]>,
  settle: (stretch: Sides<string[]>, at: number) => string[],
): string[] {
  return diff3Merge(mine, base, theirs, { excludeFalseConflicts: true }).flatMap(({ ok, conflict }) => {
    if (!conflict) return ok;
    const stretch = { base: conflict.o, mine: conflict.a, theirs: conflict.b };
    return sideBySide(stretch) ?? settle(stretch, conflict.oIndex);
  });
}

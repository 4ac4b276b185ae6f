import { createTwoFilesPatch, OMIT_HEADERS } from 'diff';
import { LRUCache } from 'lru-cache';
import { COST, spend } from '../../capacity/effort.js';

/** Past this many changed lines, a diff shows all as replaced: the search for the shortest takes quadratic time. */
const MOST_EDITS = 1000;

/** Gives the hunks of a unified diff, and remembers them, since thousands of apps may change in the same way. */
export function hunkMaker(maxSize: number): (before: string, after: string) => string {
  const known = new LRUCache<string, string>({ maxSize, sizeCalculation: (hunks, key) => hunks.length + key.length });
  return (before, after) => {
    const key = `${before.length} ${before}${after}`;
    const hunks = known.get(key) ?? hunksOf(before, after);
    known.set(key, hunks);
    return hunks;
  };
}

function hunksOf(before: string, after: string): string {
  const lines = before.split('\n').length + after.split('\n').length;
  spend((before && after ? lines * Math.min(lines, MOST_EDITS) * COST.readCharacter : 0) + lines * COST.step);
  const options = { context: 3, maxEditLength: MOST_EDITS, headerOptions: OMIT_HEADERS };
  const patch =
    before && after && createTwoFilesPatch('', '', `${before}\n`, `${after}\n`, undefined, undefined, options);
  if (patch) return patch;
  const side = (text: string, sign: string): [range: string, lines: string] =>
    text === '' ? ['0,0', ''] : [`1,${text.split('\n').length}`, `${sign}${text.replaceAll('\n', `\n${sign}`)}\n`];
  const [[oldRange, removed], [newRange, added]] = [side(before, '-'), side(after, '+')];
  return `@@ -${oldRange} +${newRange} @@\n${removed}${added}`;
}

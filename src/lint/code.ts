import { memoize } from '../memoize.js';
import { fenceCloser, marksOf, type Mark } from '../verify/marks.js';
import type { Place } from './finding.js';

const KINDS = [undefined, 'span', 'fence'] as const;

const kindByOffset = memoize(({ text }: Place): Uint8Array => {
  const kinds = new Uint8Array(text.length);
  const marks = marksOf(text);
  for (let index = 0; index < marks.length; index++) {
    const { kind, start, closer } = marks[index] as Mark;
    const last = kind === 'fence' ? fenceCloser(marks, index) : kind === 'ticks' ? closer : undefined;
    if (last === undefined) continue;
    kinds.fill(KINDS.indexOf(kind === 'fence' ? 'fence' : 'span'), start, marks[last]?.end);
    index = last;
  }
  return kinds;
});

/** The kind of Markdown code that an offset is in, if any. */
export function codeAt(place: Place, offset: number): (typeof KINDS)[number] {
  return KINDS[kindByOffset(place)[offset] ?? 0];
}

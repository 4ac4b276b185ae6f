import type { Mark } from './mark.js';
import { marksOf } from './marks.js';

/** A code span or a fenced block, without the backticks or tildes around it. */
export interface Code {
  readonly kind: 'span' | 'fence';
  readonly start: number;
  readonly end: number;
}

/** Gives the code that an offset is in, if any. */
export type CodeFinder = (offset: number) => Code | undefined;

/** The text is read at the first question, since most templates have none. */
export function codeIn(text: string): CodeFinder {
  let all: Code[] | undefined;
  return (offset) => {
    all ??= findCode(text);
    let [low, high] = [0, all.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((all[middle] as Code).end <= offset) low = middle + 1;
      else high = middle;
    }
    const code = all[low];
    return code && code.start <= offset ? code : undefined;
  };
}

function findCode(text: string): Code[] {
  const marks = text.includes('`') || text.includes('~~~') ? marksOf(text) : [];
  const all: Code[] = [];
  for (let index = 0; index < marks.length; index++) {
    const { kind, end: start, closer } = marks[index] as Mark;
    // A fence that is never closed runs to the end of the text.
    const last = kind === 'fence' ? (closer ?? marks.length) : kind === 'ticks' ? closer : undefined;
    if (last === undefined) continue;
    all.push({ kind: kind === 'fence' ? 'fence' : 'span', start, end: marks[last]?.start ?? text.length });
    index = last;
  }
  return all;
}

const BLANK = /[ \t\r]/;
const QUOTE_MARGIN = /[ \t>]/;

/** Whether the text from `start` to `end` is all that its span, or its line of code, holds. */
export function standsAlone(text: string, code: Code, start: number, end: number): boolean {
  let [before, after] = [start, end];
  while (before > code.start && (code.kind === 'fence' ? QUOTE_MARGIN : BLANK).test(text.charAt(before - 1))) before--;
  while (after < code.end && BLANK.test(text.charAt(after))) after++;
  return (before === code.start || text[before - 1] === '\n') && (after === code.end || text[after] === '\n');
}

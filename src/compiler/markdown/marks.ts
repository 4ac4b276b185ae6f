import { COST, spend } from '../../capacity/effort.js';

interface Span {
  readonly start: number;
  readonly end: number;
  /** The index of the first later mark that could close this one. */
  closer?: number;
}

/** An element's `<name>`, `</name>` or `<name/>`. */
export interface Bracket extends Span {
  readonly kind: 'open' | 'close' | 'empty';
  readonly name: string;
  /** Whether the same element opens again before its closer. */
  reopened?: boolean;
}

/** A line that could open or close a fenced code block. */
export interface FenceMark extends Span {
  readonly kind: 'fence';
  readonly run: string;
  readonly info: string;
}

export type Mark = Bracket | FenceMark | (Span & { readonly kind: 'ticks' | 'comment' | 'commentEnd' | 'block' });

const LIST_MARKER = String.raw`(?:[-*+]|\d{1,9}[.)])[ \t]+`;
const FENCE = String.raw`^[ \t>]*(?:${LIST_MARKER})?(?<run>\x60{3,}(?=[^\x60\n]*$)|~{3,})`;
// A blank line, a list item, a heading or a table row: no code span goes on past it.
const BLOCK = String.raw`(?<block>\n(?=[ \t]*(?:\r?\n|${LIST_MARKER}|#{1,6} |\|)))`;
const ATTRIBUTE = String.raw`\s+[^\s<>"'=/]+(?:\s*=\s*(?:"[^"]*"|'[^']*'|[^\s<>"']+?))?`;
const BRACKET = String.raw`<(?<slash>/?)(?<name>[A-Za-z0-9][\w.-]*)(?:${ATTRIBUTE}){0,100}\s*(?<empty>/?)>`;
const MARK = new RegExp([FENCE, BLOCK, BRACKET, '`+', '<!--', '-->'].join('|'), 'gm');
const REST_OF_LINE = /.*/y;

/** The brackets in a Markdown text, and all that could hide one, in linear time. The caller decides what does. */
export function marksOf(text: string): Mark[] {
  spend(text.length * COST.readCharacter);
  const marks = Array.from(text.matchAll(MARK), (match) => markOf(text, match));
  spend(marks.length * COST.validatedValue);
  linkClosers(marks);
  return marks;
}

function markOf(text: string, { 0: written, index: start, groups = {} }: RegExpExecArray): Mark {
  spend(COST.validatedValue);
  const { run, block, slash, name, empty } = groups;
  const end = start + written.length;
  if (name) return { kind: slash ? 'close' : empty ? 'empty' : 'open', name, start, end };
  if (run) {
    REST_OF_LINE.lastIndex = end;
    return { kind: 'fence', run, info: (REST_OF_LINE.exec(text)?.[0] ?? '').trim(), start, end };
  }
  const kind = block ? 'block' : written === '<!--' ? 'comment' : written === '-->' ? 'commentEnd' : 'ticks';
  return { kind, start, end };
}

function linkClosers(marks: readonly Mark[]): void {
  const brackets = new Map<string, { closer?: number; reopened: boolean }>();
  const ticksByLength = new Map<number, number>();
  let commentEnd: number | undefined;
  for (let index = marks.length - 1; index >= 0; index--) {
    const mark = marks[index] as Mark;
    if (mark.kind === 'close') {
      brackets.set(mark.name.toLowerCase(), { closer: index, reopened: false });
    } else if (mark.kind === 'open') {
      const next = brackets.get(mark.name.toLowerCase());
      Object.assign(mark, next);
      if (next) next.reopened = true;
    } else if (mark.kind === 'ticks') {
      mark.closer = ticksByLength.get(mark.end - mark.start);
      ticksByLength.set(mark.end - mark.start, index);
    } else if (mark.kind === 'block' || mark.kind === 'fence') {
      ticksByLength.clear();
    } else if (mark.kind === 'comment') {
      mark.closer = commentEnd;
    } else if (mark.kind === 'commentEnd') {
      commentEnd = index;
    }
  }
}

/** The index of the mark that closes the fence at `index`. One that is never closed runs to the end of the text. */
export function fenceCloser(marks: readonly Mark[], index: number): number {
  const { run } = marks[index] as FenceMark;
  for (let at = index + 1; at < marks.length; at++) {
    const mark = marks[at] as Mark;
    if (mark.kind === 'fence' && mark.info === '' && mark.run.startsWith(run)) return at;
  }
  return marks.length;
}

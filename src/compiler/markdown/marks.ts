import { COST, spend } from '../../capacity/effort.js';
import { Closers } from './closers.js';
import type { Mark } from './mark.js';

const LIST_MARKER = String.raw`(?:[-*+]|\d{1,9}[.)])[ \t]+`;
const FENCE = String.raw`^[ \t>]*(?:${LIST_MARKER})?(?<run>\x60{3,}(?=[^\x60\n]*$)|~{3,})`;
// A blank line, a list item, a heading or a table row: no code span goes on past it.
const BLOCK = String.raw`(?<block>\n(?=[ \t]*(?:\r?\n|${LIST_MARKER}|#{1,6} |\|)))`;
const NAME = String.raw`[A-Za-z0-9][\w.-]*`;
const ATTRIBUTE_NAME = String.raw`\s+[^\s<>"'=/]+`;
const ATTRIBUTES = String.raw`(?:${ATTRIBUTE_NAME}(?:\s*=\s*(?:"[^"]*"|'[^']*'|[^\s<>"']+?))?){0,100}`;
const BRACKET = String.raw`<(?<slash>/?)(?<name>${NAME})${ATTRIBUTES}\s*(?<empty>/?)>`;
const MARKS = [FENCE, BLOCK, BRACKET, '`+', '<!--', '-->'];

/** For each of `MARKS`, the ends of a text that more text could turn into that mark, or into a longer one. */
const MARKER_START = String.raw`[-*+]|\d{1,9}[.)]?`;
const BEGINNINGS = [
  String.raw`^[ \t>]*(?:${MARKER_START}|(?:${LIST_MARKER})?(?:\x60{0,2}|~~?|\x60{3,}[^\x60\n]*|~~~.*))`,
  String.raw`\n[ \t]*(?:\r|${MARKER_START}|#{0,6})`,
  String.raw`</?(?:${NAME}${ATTRIBUTES}(?:${ATTRIBUTE_NAME}\s*=\s*(?:"[^"]*|'[^']*)?|\s*/?))?`,
  '`+',
  '<!-?',
  '--?',
];

const MARK = new RegExp(MARKS.join('|'), 'gm');
const MARK_OR_BEGINNING = new RegExp([`(?<beginning>${BEGINNINGS.join('|')})(?![^])`, ...MARKS].join('|'), 'gm');
const REST_OF_LINE = /.*/y;

/** The brackets in a Markdown text, and all that could hide one, in linear time. The caller decides what does. */
export function marksOf(text: string): readonly Mark[] {
  const reader = new MarkReader();
  reader.read(text, true);
  return reader.marks;
}

/** Finds the marks of a text that comes in pieces. They are the same wherever it is cut. */
export class MarkReader {
  readonly marks: Mark[] = [];
  /** The end of the text so far, from the first place where a mark may yet begin. */
  unsettled = '';
  /** The length of the text ahead of that. */
  settled = 0;
  /** Stands for the text ahead: it says whether a line starts here, and whether an escape does. */
  #before = '';
  readonly #closers = new Closers();

  read(piece: string, isLast: boolean): void {
    const text = this.#before + this.unsettled + piece;
    const shift = this.settled - this.#before.length;
    spend(text.length * COST.readCharacter);
    const pattern = isLast ? MARK : MARK_OR_BEGINNING;
    pattern.lastIndex = this.#before.length;
    let match = pattern.exec(text);
    for (; match && match.groups?.beginning === undefined; match = pattern.exec(text)) {
      const mark = markOf(text, match, shift);
      this.#closers.add(mark, this.marks.push(mark) - 1);
    }
    const cut = match?.index ?? text.length;
    [this.settled, this.unsettled] = [shift + cut, text.slice(cut)];
    this.#before = isEscaped(text, cut) ? '\\' : text.charAt(cut - 1).replace('\\', ' ');
    if (isLast) this.#closers.end();
  }
}

function markOf(text: string, { 0: written, index, groups = {} }: RegExpExecArray, shift: number): Mark {
  spend(2 * COST.validatedValue);
  const { run, block, slash, name, empty } = groups;
  const [start, end] = [shift + index, shift + index + written.length];
  // Inside an element's content a backslash may be its last character, so it does not escape the closing bracket.
  const escaped = !slash && !run && isEscaped(text, index);
  if (name) return { kind: slash ? 'close' : empty ? 'empty' : 'open', name, start, end, escaped };
  if (run) {
    REST_OF_LINE.lastIndex = index + written.length;
    return { kind: 'fence', run, info: (REST_OF_LINE.exec(text)?.[0] ?? '').trim(), start, end, escaped };
  }
  const kind = block ? 'block' : written === '<!--' ? 'comment' : written === '-->' ? 'commentEnd' : 'ticks';
  return { kind, start, end, escaped };
}

function isEscaped(text: string, offset: number): boolean {
  let start = offset;
  while (text[start - 1] === '\\') start--;
  return (offset - start) % 2 === 1;
}

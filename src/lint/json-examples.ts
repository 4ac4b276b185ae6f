import type { Mark } from '../compiler/markdown/mark.js';
import { marksOf } from '../compiler/markdown/marks.js';

export interface JsonExample {
  readonly content: string;
  readonly offset: number;
  /** The element that it is the content of. */
  readonly element?: string;
}

const OBJECT_START = String.raw`\{\s*(?:\}|["'“/]|[\w$]+\s*:)`;
const MEANT_AS_JSON = new RegExp(String.raw`^\s*(?:${OBJECT_START}|\[\s*[{["'\d\]])`);
// Code that nothing calls JSON may be JavaScript, so it must look the part.
const PLAINLY_JSON = /^\s*(?:\[\s*)?\{\s*["']/;

/** The JSON that a Markdown text shows: inside elements, in code spans, and in fences with no other language. */
export function* jsonExamples(text: string): Generator<JsonExample> {
  if (!/[{[]/.test(text)) return;
  const marks = marksOf(text);
  // Marks before these offsets are inside an example, or inside code that was looked at as a whole.
  let [exampleEnd, codeEnd] = [0, 0];
  for (const mark of marks) {
    if (mark.start < exampleEnd) continue;
    const isCode = mark.kind === 'fence' || mark.kind === 'ticks';
    if (isCode ? mark.start < codeEnd : mark.kind !== 'open' || mark.reopened) continue;
    const closerIndex = mark.closer ?? (mark.kind === 'fence' ? marks.length : undefined);
    if (closerIndex === undefined) continue;

    const { start: end = text.length, end: after = text.length } = marks[closerIndex] ?? {};
    const from = mark.kind === 'fence' ? text.indexOf('\n', mark.end) + 1 || end : mark.end;
    const content = text.slice(from, end);
    if (isCode) codeEnd = after;
    if (!signOfJson(mark)?.test(content)) continue;
    exampleEnd = after;
    yield { content, offset: from + content.search(/\S/), element: mark.kind === 'open' ? mark.name : undefined };
  }
}

function signOfJson(mark: Mark): RegExp | undefined {
  if (mark.kind === 'open') return MEANT_AS_JSON;
  if (mark.kind !== 'fence' || mark.info === '') return PLAINLY_JSON;
  return mark.info.toLowerCase() === 'json' ? MEANT_AS_JSON : undefined;
}

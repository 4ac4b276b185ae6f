import { COST, spend } from '../../capacity/effort.js';
import type { Segment } from '../segment.js';
import type { Passages } from '../tokens/passage.js';

// A full stop or colon after a name is punctuation, so a name ends in a letter, digit or underscore.
const ELEMENT_NAME = String.raw`[\p{L}_](?:[\p{L}\p{M}\p{N}_.:\-]*[\p{L}\p{M}\p{N}_])?`;
// A bracket is cut short at a "<" in its attributes, as in <rule when="a<b">, and still counts.
const BRACKET = new RegExp(String.raw`<(\s*\/\s*)?(${ELEMENT_NAME})(?:>|\s[^<>]*>|\s[^<>=]*=[^<>]*(?=<))`, 'gu');
const CLOSER = new RegExp(String.raw`<(\s*)\/\s*(${ELEMENT_NAME})`, 'gu');
const QUOTED_ATTRIBUTE = /=\s*(?:"[^"]*"|'[^']*'|(["']))/g;
const MAY_CLOSE = /<|^\s*\//;

/** Escapes whatever in a guarded value would close an element that the author put around it. */
export function guardValues(segments: Segment[], passages: Passages): Segment[] {
  if (!segments.some(({ guarded, passage }) => guarded && MAY_CLOSE.test(passage.text))) return segments;

  const whole = segments.map(({ passage }) => passage.text).join('');
  spend(whole.length * COST.readCharacter);
  spend(whole.split('<').length * COST.validatedValue);
  const elements = new OpenElements(segments.map(authoredText).join(''));
  // Closers are looked for in the whole text, since one may start in a value and end in what follows.
  const closers = [...whole.matchAll(CLOSER)];
  let next = 0;
  let start = 0;
  let authored = 0;
  let escapedCloser: RegExpExecArray | undefined;

  return segments.map((current) => {
    const { text } = current.passage;
    const end = start + text.length;
    let escaped = '';
    let done = 0;
    for (let closer; (closer = closers[next]) && closer.index < end; next++) {
      const slash = closer.index + 1 + (closer[1] as string).length;
      // Where the "<" is not the value's own, its "/" is the part that the value adds.
      const at = closer.index >= start ? closer.index : slash;
      if (current.guarded && closer !== escapedCloser && at < end && elements.surround(closer[2] as string, authored)) {
        escaped += text.slice(done, at - start) + (at === slash ? '&#47;' : '&lt;');
        done = at - start + 1;
        escapedCloser = closer;
      }
      if (slash >= end) break;
    }
    start = end;
    authored += authoredText(current).length;
    return done === 0 ? current : { ...current, passage: passages.of(escaped + text.slice(done)) };
  });
}

/**
 * A space stands in for a value, so that <doc src=files/{{id}}> does not read as closing itself. A loop's counter is
 * the author's, and may be part of an element's name.
 */
function authoredText({ passage: { text }, source }: Segment): string {
  const isCounter = (source.name === '@index' || source.name === '@key') && /^\d+$/.test(text);
  return source.kind === 'value' && text !== '' && !isCounter ? ' ' : text;
}

/** The "/>" of <a b="/>"> is inside an attribute, and ends nothing. */
function closesItself(bracket: string): boolean {
  if (!bracket.endsWith('/>')) return false;
  for (const [, openQuote] of bracket.matchAll(QUOTED_ATTRIBUTE)) if (openQuote) return false;
  return true;
}

interface Bracket {
  readonly name: string;
  readonly offset: number;
  readonly closes: boolean;
  /** How many later closers of this name have no opener after this bracket. Undefined if no closer follows at all. */
  spareClosers?: number;
}

/** The elements of the text that is not a value. It must be asked about offsets in rising order. */
class OpenElements {
  readonly #brackets: Bracket[] = [];
  /** For each element that has been opened so far. */
  readonly #opened = new Map<string, { depth: number; last: Bracket }>();
  #next = 0;

  constructor(authored: string) {
    for (const { 0: written, 1: slash, 2: name = '', index: offset } of authored.matchAll(BRACKET)) {
      if (!closesItself(written))
        this.#brackets.push({ name: name.toLowerCase(), offset, closes: slash !== undefined });
    }
    const spare = new Map<string, number>();
    for (const bracket of this.#brackets.toReversed()) {
      const count = (bracket.spareClosers = spare.get(bracket.name));
      if (bracket.closes) spare.set(bracket.name, (count ?? 0) + 1);
      else if (count) spare.set(bracket.name, count - 1);
    }
  }

  surround(element: string, offset: number): boolean {
    for (let bracket; (bracket = this.#brackets[this.#next]) && bracket.offset < offset; this.#next++) {
      const depth = this.#opened.get(bracket.name)?.depth;
      if (depth === undefined && bracket.closes) continue;
      this.#opened.set(bracket.name, { depth: Math.max(0, (depth ?? 0) + (bracket.closes ? -1 : 1)), last: bracket });
    }
    const opened = this.#opened.get(element.toLowerCase());
    const spareClosers = opened?.last.spareClosers;
    // Prose may mention an element, which upsets the count on its side. So either side's count is enough.
    return opened !== undefined && spareClosers !== undefined && (opened.depth > 0 || spareClosers > 0);
  }
}

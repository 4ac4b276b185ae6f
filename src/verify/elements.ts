import type { Tag } from '../../schemas/documents.js';
import type { Bracket, Mark } from '../compiler/markdown/mark.js';
import { MarkReader } from '../compiler/markdown/marks.js';
import { memoize } from '../memoize.js';
import { parseContent, takeJson } from './content.js';
import { ENCLOSURE } from './edges.js';
import { finderOf, namesOf } from './tag-names.js';

const BRACKET_START = /<(\/?)([\w.-]*)/g;

/** An opening bracket, or an `</answer>` that closes nothing. */
export interface Element {
  readonly bracket: Bracket;
  /** Those of the known tags that it may be. */
  readonly tags: readonly Tag[] | undefined;
  /** Set once a known tag is closed. */
  closed?: { readonly content: string; readonly end: number };
}

const lowerNamesOf = memoize((tags: readonly Tag[]) => tags.flatMap(namesOf).map((name) => name.toLowerCase()));

/** Finds the elements of a reply's body as it arrives, leaving out those in Markdown code, comments and JSON content. */
export class Elements {
  readonly list: Element[] = [];
  readonly #reader = new MarkReader();
  readonly #open = new Map<string, Element[]>();
  readonly #tagsNamed: ReturnType<typeof finderOf>;
  /** Among the marks: the first that is not yet understood, and the first from there that may matter to the parts. */
  #next = 0;
  #nextThatMatters = 0;

  constructor(
    private readonly tags: readonly Tag[],
    private readonly textBetween: (start: number, end: number) => string,
  ) {
    this.#tagsNamed = finderOf(tags);
  }

  get unsettledLength(): number {
    return this.#reader.unsettled.length;
  }

  read(piece: string, isLast: boolean): void {
    this.#reader.read(piece, isLast);
    for (let mark = this.#mark(this.#next); mark; mark = this.#mark(++this.#next)) {
      if (mark.escaped) continue;
      const tags = 'name' in mark ? this.#tagsNamed(mark.name) : undefined;
      if (mark.awaitsCloser && (tags || !('name' in mark))) return;
      // Code or a comment that is never closed hides nothing.
      if ('name' in mark) this.#readBracket(mark, tags);
      else this.#next = mark.closer ?? this.#next;
    }
  }

  /** Where a known tag or an `<answer>` that is not yet in the list may start, or else the end of the text so far. */
  undecidedFrom(): number {
    this.#nextThatMatters = Math.max(this.#nextThatMatters, this.#next);
    for (let mark; (mark = this.#mark(this.#nextThatMatters)); this.#nextThatMatters++) {
      if ('name' in mark && !mark.escaped && this.#matters(mark.name, mark.kind === 'close')) return mark.start;
    }
    const { settled, unsettled } = this.#reader;
    for (const { 0: written, 1: slash, 2: name = '', index } of unsettled.matchAll(BRACKET_START)) {
      const isWhole = index + written.length < unsettled.length;
      if (isWhole ? this.#matters(name, !!slash) : this.#mayMatter(name, !!slash)) return settled + index;
    }
    return settled + unsettled.length;
  }

  #mark(index: number): Mark | undefined {
    return this.#reader.marks[index];
  }

  #matters(name: string, closes: boolean): boolean {
    return name === ENCLOSURE || (!closes && this.#tagsNamed(name) !== undefined);
  }

  #mayMatter(start: string, closes: boolean): boolean {
    const lower = start.toLowerCase();
    return ENCLOSURE.startsWith(start) || (!closes && lowerNamesOf(this.tags).some((name) => name.startsWith(lower)));
  }

  #readBracket(bracket: Bracket, tags: readonly Tag[] | undefined): void {
    const element: Element = { bracket, tags };
    const key = bracket.name.toLowerCase();
    if (bracket.kind === 'close') {
      const opener = this.#open.get(key)?.pop();
      if (opener) opener.closed = this.#closing(opener.bracket, bracket);
      else if (bracket.name === ENCLOSURE) this.list.push({ bracket, tags: undefined });
      return;
    }
    this.list.push(element);
    if (!tags) return;
    if (bracket.kind === 'empty') element.closed = { content: '', end: bracket.end };
    if (bracket.closer === undefined) return;

    const closed = this.#closing(bracket, this.#mark(bracket.closer) as Mark);
    if ((takeJson(tags) && !bracket.reopened) || isJsonContainer(closed.content)) {
      [element.closed, this.#next] = [closed, bracket.closer];
    } else if (!this.#open.get(key)?.push(element)) {
      this.#open.set(key, [element]);
    }
  }

  #closing(opener: Bracket, closer: Mark): NonNullable<Element['closed']> {
    return { content: this.textBetween(opener.end, closer.start), end: closer.end };
  }
}

function isJsonContainer(content: string): boolean {
  return /^\s*[{[]/.test(content) && 'value' in parseContent(content);
}

import { COST, spend } from '../../capacity/effort.js';
import { readDirective, readVariable, type Directive, type DirectiveBody } from './directive.js';
import { matchAt } from './match-at.js';
import {
  escapedDirective,
  expressionAroundBraces,
  foreignExpression,
  jinjaTag,
  LONGEST_DELIMITER,
  lostCloser,
  lostOpener,
  malformedDelimiters,
  malformedSection,
  unclosedSection,
  type NearMiss,
} from './near-miss.js';
import { readSingle, type Single } from './single-braces.js';

/** What the scanner finds. All that lies between tokens is text. */
export type Token =
  | Directive
  | Single
  | { kind: 'nearMiss'; miss: NearMiss; start: number; end: number }
  /** The first brace of a `{{` that is text. */
  | { kind: 'doubled'; start: number; end: number };

const TRIPLE = /\{(~?)([^{}~]*)(~?)\}/y;
const DELIMITERS = /\s*=\s*([^\s=]+)\s+([^\s=]+)\s*=\s*/y;
const COMMENT_START = /\s*!(?=(--)?)/y;
const LONGEST_EXCERPT = 38;

/** Reads a template from left to right, in linear time. A caller that needs no `singles` is spared most of the work. */
export function* scan(text: string, { singles }: { singles: boolean }): Generator<Token> {
  const scanner = new Scanner(text, singles);
  for (let start = scanner.nextOpener(0); start !== -1;) {
    const token = scanner.read(start);
    if (token) yield token;
    start = scanner.nextOpener(token?.end ?? start + 1);
  }
}

class Scanner {
  #open = '{{';
  #close = '}}';
  /** Where each closer is next, so that many openers ahead of a distant one do not each search for it. */
  readonly #next = new Map<string, number>();
  #braces = { countedTo: 0, open: 0 };

  constructor(
    private readonly text: string,
    private readonly readsSingles: boolean,
  ) {}

  /** Under other delimiters, only Mustache's own directives mean anything. */
  get #readsBraces(): boolean {
    return this.#open === '{{' && this.#close === '}}';
  }

  nextOpener(from: number): number {
    return this.text.indexOf(this.#readsBraces ? '{' : this.#open, from);
  }

  read(start: number): Token | undefined {
    const { text } = this;
    if (!text.startsWith(this.#open, start)) return this.#afterOneBrace(start);
    spend(COST.parsedNode);
    const token = this.#afterOpener(start);
    if (!this.#readsBraces || token?.kind === 'nearMiss') return token;
    if (token) return (token.kind !== 'comment' && refused(escapedDirective(text, start, token.end), start)) || token;
    const miss = lostCloser(text, start) ?? expressionAroundBraces(text, start);
    return refused(miss, start) ?? { kind: 'doubled', start, end: start + 1 };
  }

  #afterOneBrace(start: number): Token | undefined {
    const { text } = this;
    spend(COST.step);
    if (text[start + 1] === '%' || text[start + 1] === '#') return refused(jinjaTag(text, start), start);
    const single = this.readsSingles && readSingle(text, start);
    if (!single) return undefined;
    spend(COST.parsedNode);
    const hasSpareCloser = text[single.end] === '}' && this.#bracesOpenAt(start) === 0;
    return hasSpareCloser ? refused(lostOpener(text.slice(start, single.end + 1)), start) : single;
  }

  #afterOpener(start: number): Token | undefined {
    const [{ text }, open, close] = [this, this.#open, this.#close];
    const trimsBefore = text[start + open.length] === '~';
    const from = start + open.length + Number(trimsBefore);
    /** The directive, if a closing delimiter stands at `at`. */
    const closedAt = (at: number, body: DirectiveBody | undefined): Directive | undefined => {
      const trimsAfter = !text.startsWith(close, at);
      if (!body || (trimsAfter && !text.startsWith(`~${close}`, at))) return undefined;
      return { ...body, start, end: at + Number(trimsAfter) + close.length, trimsBefore, trimsAfter };
    };

    const [, before, name, after] = matchAt(TRIPLE, text, from) ?? [];
    const triple = name && closedAt(TRIPLE.lastIndex, readVariable(name.trim(), true));
    if (triple)
      return { ...triple, trimsBefore: trimsBefore || before === '~', trimsAfter: triple.trimsAfter || after === '~' };

    const [, newOpen = '', newClose = ''] = matchAt(DELIMITERS, text, from) ?? [];
    const change = newOpen && closedAt(DELIMITERS.lastIndex, { kind: 'delimiters', open: newOpen, close: newClose });
    if (change) {
      if (Math.max(newOpen.length, newClose.length) > LONGEST_DELIMITER)
        return refused(malformedDelimiters(text.slice(start, change.end)), start);
      [this.#open, this.#close] = [newOpen, newClose];
      return change;
    }

    const closeAt = this.#find(close, from);
    const innerEnd = closeAt > from && text[closeAt - 1] === '~' ? closeAt - 1 : closeAt;
    const comment = matchAt(COMMENT_START, text, from);
    if (comment && closeAt !== Infinity) {
      const isLong = comment[1] !== undefined && this.#readsBraces;
      const dashesAt = isLong ? Math.min(this.#find('--}}', from), this.#find('--~}}', from)) : Infinity;
      return closedAt(dashesAt === Infinity ? innerEnd : dashesAt + 2, { kind: 'comment' });
    }

    if (closeAt === Infinity || this.#find(open, from) < closeAt) {
      const rest = text.slice(start + open.length, start + open.length + LONGEST_EXCERPT);
      return refused(unclosedSection(open, rest, close), start);
    }

    const [inner, written] = [text.slice(from, innerEnd), text.slice(start, closeAt + close.length)];
    return (
      closedAt(innerEnd, readDirective(inner.trim())) ??
      refused(malformedSection(inner, written), start) ??
      (this.#readsBraces ? refused(foreignExpression(inner, written), start) : undefined)
    );
  }

  /** Infinity if there is none. */
  #find(part: string, from: number): number {
    let at = this.#next.get(part) ?? -1;
    if (at < from) {
      at = this.text.indexOf(part, from);
      this.#next.set(part, (at = at === -1 ? Infinity : at));
    }
    return at;
  }

  #bracesOpenAt(offset: number): number {
    let { countedTo, open } = this.#braces;
    for (; countedTo < offset; countedTo++) {
      if (this.text[countedTo] === '{') open++;
      else if (this.text[countedTo] === '}' && open > 0) open--;
    }
    this.#braces = { countedTo, open };
    return open;
  }
}

function refused(miss: NearMiss | undefined, start: number): Token | undefined {
  if (miss) spend(COST.fault);
  return miss && { kind: 'nearMiss', miss, start, end: start + miss.written.length };
}

import type { Encoding } from '../../../schemas/compile-request.js';
import { toByteString } from './byte-string.js';
import { nextSeam } from './seams.js';
import { countTokens } from './tokenizer.js';

/** Even at the tokenizer's slowest, this much is counted in a few milliseconds. */
const SHORTEST_SLICE = 2048;

/** What one tokenizer made of a text. */
export interface Count {
  readonly encoding: Encoding;
  readonly tokens: number;
}

/** Text between two seams. Its token counts and its JSON form are worked out once. */
export class Chunk {
  readonly wellFormed: boolean;
  // Nearly every chunk meets one tokenizer only, so its first count takes no object of its own.
  #firstEncoding: Encoding | undefined;
  #firstTokens: number;
  #laterCounts: Partial<Record<Encoding, number>> | undefined;
  #json: string | undefined;
  /** Kept while a count is unfinished, so that one which is cut short goes on from there the next time. */
  #slices: Chunk[] | undefined;

  private constructor(
    readonly text: string,
    /** The chunks that it joins. Many apps share them, so nothing should read `text` where it can read these. */
    readonly parts: readonly Chunk[] | undefined,
    known?: Count,
  ) {
    this.wellFormed = parts?.every(({ wellFormed }) => wellFormed) ?? text.isWellFormed();
    this.#firstEncoding = known?.encoding;
    this.#firstTokens = known?.tokens ?? 0;
  }

  static of(text: string, known?: Count): Chunk {
    return new Chunk(text, undefined, known);
  }

  static joining(parts: readonly Chunk[]): Chunk {
    return new Chunk(
      parts.reduce((all, { text }) => all + text, ''),
      parts.slice(),
    );
  }

  tokens(encoding: Encoding): number {
    if (encoding === this.#firstEncoding) return this.#firstTokens;
    if (this.#firstEncoding) return ((this.#laterCounts ??= {})[encoding] ??= this.#count(encoding));
    this.#firstTokens = this.#count(encoding);
    this.#firstEncoding = encoding;
    return this.#firstTokens;
  }

  /** The text as it stands inside a JSON string, as a byte string. A chunk with parts does not keep its own. */
  get json(): string {
    return this.parts?.map(({ json }) => json).join('') ?? (this.#json ??= escapedBytes(this.text));
  }

  #count(encoding: Encoding): number {
    if (this.parts) return sumTokens(this.parts, encoding);
    if (nextSeam(this.text, 2 * SHORTEST_SLICE) === -1) return countTokens(this.text, encoding);
    this.#slices ??= slicesOf(this.text);
    const tokens = sumTokens(this.#slices, encoding);
    this.#slices = undefined;
    return tokens;
  }
}

export function escapedBytes(text: string): string {
  return toByteString(JSON.stringify(text).slice(1, -1));
}

function slicesOf(text: string): Chunk[] {
  const slices: Chunk[] = [];
  let start = 0;
  for (let end; (end = nextSeam(text, start + SHORTEST_SLICE)) !== -1; start = end)
    slices.push(Chunk.of(text.slice(start, end)));
  slices.push(Chunk.of(text.slice(start)));
  return slices;
}

export function sumTokens(parts: readonly Chunk[], encoding: Encoding): number {
  let tokens = 0;
  for (const part of parts) tokens += part.tokens(encoding);
  return tokens;
}

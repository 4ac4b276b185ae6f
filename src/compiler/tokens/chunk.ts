import type { Encoding } from '../../../schemas/compile-request.js';
import { toByteString } from './byte-string.js';
import { nextSeam } from './seams.js';
import { countTokens } from './tokenizer.js';

/** Even at the tokenizer's slowest, this much is counted in a few milliseconds. */
const SHORTEST_SLICE = 2048;

/** Text between two seams. Its token counts and its JSON form are worked out once. */
export interface Chunk {
  readonly text: string;
  readonly wellFormed: boolean;
  tokens(encoding: Encoding): number;
  /** The text as it stands inside a JSON string, as a byte string. */
  readonly json: string;
}

/** What one tokenizer made of a text. */
export interface Count {
  readonly encoding: Encoding;
  readonly tokens: number;
}

class LazyChunk implements Chunk {
  // Nearly every chunk meets one tokenizer only, so its first count takes no object of its own.
  #firstEncoding: Encoding | undefined;
  #firstTokens: number;
  #laterCounts: Partial<Record<Encoding, number>> | undefined;
  #json: string | undefined;
  /** Kept while a count is unfinished, so that one which is cut short goes on from there the next time. */
  #slices: Chunk[] | undefined;

  constructor(
    readonly text: string,
    readonly wellFormed: boolean,
    /** Smaller chunks that may be known already, and that this one is worked out from. */
    private readonly parts: readonly Chunk[] | undefined,
    known?: Count,
  ) {
    this.#firstEncoding = known?.encoding;
    this.#firstTokens = known?.tokens ?? 0;
  }

  tokens(encoding: Encoding): number {
    if (encoding === this.#firstEncoding) return this.#firstTokens;
    if (this.#firstEncoding) return ((this.#laterCounts ??= {})[encoding] ??= this.#count(encoding));
    this.#firstTokens = this.#count(encoding);
    this.#firstEncoding = encoding;
    return this.#firstTokens;
  }

  get json(): string {
    // `join` makes one flat string, which is quicker to send than many small ones.
    return (this.#json ??= this.parts?.map(({ json }) => json).join('') ?? jsonOf(this.text));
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

export function jsonOf(text: string): string {
  return toByteString(JSON.stringify(text).slice(1, -1));
}

export function chunkOf(text: string, known?: Count): Chunk {
  return new LazyChunk(text, text.isWellFormed(), undefined, known);
}

export function joinChunks(parts: readonly Chunk[]): Chunk {
  const text = parts.reduce((all, part) => all + part.text, '');
  return new LazyChunk(
    text,
    parts.every(({ wellFormed }) => wellFormed),
    parts,
  );
}

function slicesOf(text: string): Chunk[] {
  const slices: Chunk[] = [];
  let start = 0;
  for (let end; (end = nextSeam(text, start + SHORTEST_SLICE)) !== -1; start = end)
    slices.push(chunkOf(text.slice(start, end)));
  slices.push(chunkOf(text.slice(start)));
  return slices;
}

export function sumTokens(parts: readonly Chunk[], encoding: Encoding): number {
  let tokens = 0;
  for (const part of parts) tokens += part.tokens(encoding);
  return tokens;
}

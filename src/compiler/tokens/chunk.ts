import { hash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { Encoding } from '../../../schemas/compile-request.js';
import { COST, spend } from '../../capacity/effort.js';
import { nextLineSeam, nextSeam } from './seams.js';
import { bytesWithJson, TextCache } from './text-cache.js';
import { countTokens } from './tokenizer.js';

const SHORTEST_PARAGRAPH = 160;
/** Even at the tokenizer's slowest, this much is counted in a few milliseconds. */
const SHORTEST_SLICE = 1024;

/** Text between two seams. Its token count and its JSON form are worked out once. */
export interface Chunk {
  readonly text: string;
  readonly wellFormed: boolean;
  tokens(encoding: Encoding): number;
  /** The text as it stands inside a JSON string, as a byte string. */
  readonly json: string;
}

class LazyChunk implements Chunk {
  #o200k: number;
  #cl100k = -1;
  #json: string | undefined;
  /** Kept while a count is unfinished, so that one which is cut short goes on from there the next time. */
  #slices: Chunk[] | undefined;

  constructor(
    readonly text: string,
    readonly wellFormed: boolean,
    /** Smaller chunks that may be known already, and that this one is worked out from. */
    protected parts: readonly Chunk[] | undefined,
    knownO200kTokens = -1,
  ) {
    this.#o200k = knownO200kTokens;
  }

  tokens(encoding: Encoding): number {
    if (encoding === 'o200k_base') return this.#o200k >= 0 ? this.#o200k : (this.#o200k = this.count(encoding));
    return this.#cl100k >= 0 ? this.#cl100k : (this.#cl100k = this.count(encoding));
  }

  get json(): string {
    // `join` makes one flat string, which is quicker to send than many small ones.
    return (this.#json ??= this.parts?.map(({ json }) => json).join('') ?? jsonOf(this.text));
  }

  protected count(encoding: Encoding): number {
    if (this.parts) return sumTokens(this.parts, encoding);
    if (nextSeam(this.text, 2 * SHORTEST_SLICE) === -1) return countTokens(this.text, encoding);
    this.#slices ??= split(this.text, (from) => nextSeam(this.text, from + SHORTEST_SLICE), ownedChunk);
    const tokens = sumTokens(this.#slices, encoding);
    this.#slices = undefined;
    return tokens;
  }
}

const countsByDigest = new LRUCache<string, number>({ max: 50_000 });

/** Counting is the costly part and a count is small, so a long text's is kept long after the text has left the cache. */
class LongChunk extends LazyChunk {
  protected override count(encoding: Encoding): number {
    spend(this.text.length * COST.readCharacter);
    const digest = hash('sha256', encoding + this.text, 'base64');
    let tokens = countsByDigest.get(digest);
    if (tokens === undefined) {
      this.parts ??= paragraphsOf(this.text);
      countsByDigest.set(digest, (tokens = super.count(encoding)));
    }
    return tokens;
  }
}

/** UTF-8, one character per byte. Such strings join without copying, and go to a socket as `latin1` with no encoding. */
export function toByteString(text: string): string {
  return Buffer.from(text).toString('latin1');
}

export function jsonOf(text: string): string {
  return toByteString(JSON.stringify(text).slice(1, -1));
}

/** A chunk outside the shared cache, for an owner that keeps it. */
export function ownedChunk(text: string, knownO200kTokens?: number): Chunk {
  return new LazyChunk(text, text.isWellFormed(), undefined, knownO200kTokens);
}

const allWellFormed = (parts: readonly Chunk[]): boolean => parts.every(({ wellFormed }) => wellFormed);

export function joinChunks(parts: readonly Chunk[]): Chunk {
  const text = parts.reduce((all, part) => all + part.text, '');
  return new LazyChunk(text, allWellFormed(parts), parts);
}

/** A text that differs from a known one in a line is counted again only in that paragraph. */
function paragraphsOf(text: string): Chunk[] {
  return split(text, (from) => nextLineSeam(text, from + SHORTEST_PARAGRAPH), chunkOf);
}

function split(text: string, endOfPart: (start: number) => number, toChunk: (part: string) => Chunk): Chunk[] {
  const parts: Chunk[] = [];
  let start = 0;
  for (let end; (end = endOfPart(start)) !== -1; start = end) parts.push(toChunk(text.slice(start, end)));
  parts.push(toChunk(text.slice(start)));
  return parts;
}

function newChunk(text: string): Chunk {
  const isOneParagraph = nextLineSeam(text, SHORTEST_PARAGRAPH) === -1;
  return isOneParagraph ? ownedChunk(text) : new LongChunk(text, text.isWellFormed(), undefined);
}

const chunks = new TextCache(newChunk, ({ text }) => 250 + bytesWithJson(text));

export function chunkOf(text: string): Chunk {
  return chunks.get(text);
}

export function sumTokens(parts: readonly Chunk[], encoding: Encoding): number {
  let tokens = 0;
  for (const part of parts) tokens += part.tokens(encoding);
  return tokens;
}

import { hash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { Encoding } from '../../../schemas/compile-request.js';
import { COST, spend } from '../../capacity/effort.js';
import { toByteString } from './byte-string.js';
import { nextLineSeam, nextSeam } from './seams.js';
import { bytesWithJson, type TextCache, type TextStore } from './text-cache.js';
import { countTokens } from './tokenizer.js';

const SHORTEST_PARAGRAPH = 160;
/** Even at the tokenizer's slowest, this much is counted in a few milliseconds. */
const SHORTEST_SLICE = 1024;
const BYTES_PER_DIGEST = 160;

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
    protected parts: readonly Chunk[] | undefined,
    known?: Count,
  ) {
    this.#firstEncoding = known?.encoding;
    this.#firstTokens = known?.tokens ?? 0;
  }

  tokens(encoding: Encoding): number {
    if (encoding === this.#firstEncoding) return this.#firstTokens;
    if (this.#firstEncoding) return ((this.#laterCounts ??= {})[encoding] ??= this.count(encoding));
    this.#firstTokens = this.count(encoding);
    this.#firstEncoding = encoding;
    return this.#firstTokens;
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

interface LongChunkCaches {
  readonly paragraphs: TextCache<Chunk>;
  readonly countsByDigest: LRUCache<string, number>;
}

/** Counting is the costly part and a count is small, so a long text's is kept long after the text has left the cache. */
class LongChunk extends LazyChunk {
  constructor(
    text: string,
    private readonly caches: LongChunkCaches,
  ) {
    super(text, text.isWellFormed(), undefined);
  }

  protected override count(encoding: Encoding): number {
    const { text, caches } = this;
    spend(text.length * COST.readCharacter);
    const digest = hash('sha256', encoding + text, 'base64');
    let tokens = caches.countsByDigest.get(digest);
    if (tokens === undefined) {
      // A text that differs from a known one in a line is counted again only in that paragraph.
      this.parts ??= split(text, (from) => nextLineSeam(text, from + SHORTEST_PARAGRAPH), caches.paragraphs);
      caches.countsByDigest.set(digest, (tokens = super.count(encoding)));
    }
    return tokens;
  }
}

/** Chunks that are shared by their text. `digestBytes` is the room for the counts of long ones. */
export function chunkCache(texts: TextStore, digestBytes: number): TextCache<Chunk> {
  const chunkOf = texts.cache<Chunk>(
    (text) => (nextLineSeam(text, SHORTEST_PARAGRAPH) === -1 ? ownedChunk(text) : new LongChunk(text, caches)),
    ({ text }) => 250 + bytesWithJson(text),
  );
  const countsByDigest = new LRUCache<string, number>({
    maxSize: digestBytes,
    sizeCalculation: () => BYTES_PER_DIGEST,
  });
  const caches: LongChunkCaches = { paragraphs: chunkOf, countsByDigest };
  return chunkOf;
}

export function jsonOf(text: string): string {
  return toByteString(JSON.stringify(text).slice(1, -1));
}

/** A chunk outside the shared cache, for an owner that keeps it. */
export function ownedChunk(text: string, known?: Count): Chunk {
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

function split(text: string, endOfPart: (start: number) => number, toChunk: (part: string) => Chunk): Chunk[] {
  const parts: Chunk[] = [];
  let start = 0;
  for (let end; (end = endOfPart(start)) !== -1; start = end) parts.push(toChunk(text.slice(start, end)));
  parts.push(toChunk(text.slice(start)));
  return parts;
}

export function sumTokens(parts: readonly Chunk[], encoding: Encoding): number {
  let tokens = 0;
  for (const part of parts) tokens += part.tokens(encoding);
  return tokens;
}

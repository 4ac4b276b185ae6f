import { crc32 } from 'node:zlib';
import { LRUCache } from 'lru-cache';

/** A copy that does not keep alive the larger string that `text` may be a slice of. */
export function detach(text: string): string {
  return ` ${text}`.slice(1);
}

const EDGE_SAMPLES = 12;
const SEEN_SLOTS = 1 << 16;
/** A key is a hash and then its cache's number, and fits V8's small integers. */
const HASH_MASK = (1 << 27) - 1;
const MOST_CACHES = 8;
export const TEXT_CACHE_BYTES = 104 * 1024 * 1024;
const LARGEST_ENTRY_BYTES = TEXT_CACHE_BYTES / 8;

interface Entry {
  readonly text: string;
  readonly value: object;
  usedAt: number;
}

/** One budget for all caches, so that it goes to whatever kind of text recurs. */
const entries = new LRUCache<number, Entry>({ maxSize: TEXT_CACHE_BYTES, maxEntrySize: LARGEST_ENTRY_BYTES });
/** Counts misses, which is enough to tell whether a miss or a use came first. */
let clock = 0;
let cacheCount = 0;
let makingKeptValue = false;

/** For a text and its JSON form. */
export function bytesWithJson(text: string): number {
  return text.length * 2 + Buffer.byteLength(text);
}

/** Hashes the length, both ends and a few characters between, so a long text costs no more than a short one. */
function sampleHash(text: string): number {
  const { length } = text;
  const stride = 1 + (length >> 3);
  let hash = length;
  for (let at = 0; at < length;) {
    hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
    const lastEdge = length - EDGE_SAMPLES;
    at = at < EDGE_SAMPLES || at >= lastEdge ? at + 1 : Math.min(at + stride, lastEdge);
  }
  return hash ^ (hash >>> 15);
}

/**
 * Remembers what was made from a text, within a byte budget. A Map keyed by the text would hash all of it on every
 * request, and V8 gives all long strings of one length the same hash.
 *
 * A text is kept from its second sight on, so text that never recurs costs no memory and evicts nothing. A kept value
 * owns the parts that it is made of: other caches do not keep them a second time.
 */
export class TextCache<Value extends { readonly text: string }> {
  readonly #number = cacheCount++;
  readonly #seenHashes = new Int32Array(SEEN_SLOTS);
  readonly #seenAt = new Float64Array(SEEN_SLOTS);

  constructor(
    private readonly make: (text: string) => Value,
    private readonly bytesOf: (value: Value) => number,
  ) {
    if (this.#number >= MOST_CACHES) throw new RangeError('Keys have no room for another text cache.');
  }

  get(text: string): Value {
    let hash = sampleHash(text) & HASH_MASK;
    let entry = entries.get(this.#keyOf(hash));
    if (entry === undefined) return this.#miss(hash, text);
    if (entry.text !== text) {
      // Two texts differ only between the samples. The look has made this one the newest all the same.
      entry.usedAt = clock;
      hash = crc32(text) & HASH_MASK;
      entry = entries.get(this.#keyOf(hash));
      if (entry?.text !== text) return this.#miss(hash, text);
    }
    entry.usedAt = clock;
    return entry.value as Value;
  }

  #keyOf(hash: number): number {
    return hash * MOST_CACHES + this.#number;
  }

  #miss(hash: number, text: string): Value {
    if (makingKeptValue || !this.#admits(hash)) return this.make(text);
    makingKeptValue = true;
    try {
      const value = this.make(detach(text));
      entries.set(this.#keyOf(hash), { text: value.text, value, usedAt: clock }, { size: this.bytesOf(value) });
      return value;
    } finally {
      makingKeptValue = false;
    }
  }

  /**
   * A text may evict only what has gone unused since its own last sight. Otherwise texts that come in turn, and do not
   * all fit, would each be evicted just before their next use.
   */
  #admits(hash: number): boolean {
    const slot = hash % SEEN_SLOTS;
    const seenAt = this.#seenHashes[slot] === hash ? this.#seenAt[slot] : undefined;
    this.#seenHashes[slot] = hash;
    this.#seenAt[slot] = ++clock;
    if (seenAt === undefined) return false;
    if (entries.calculatedSize + LARGEST_ENTRY_BYTES <= TEXT_CACHE_BYTES) return true;
    const [oldest] = entries.rvalues();
    return (oldest as Entry).usedAt < seenAt;
  }
}

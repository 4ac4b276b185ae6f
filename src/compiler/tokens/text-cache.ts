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

interface Entry {
  readonly text: string;
  readonly value: object;
  usedAt: number;
}

/** One of a store's caches: how its values are made, and which texts it has missed lately. */
interface Shelf<Value> {
  readonly number: number;
  readonly make: (text: string, isKept: boolean) => Value;
  readonly bytesOf: (value: Value) => number;
  readonly seenHashes: Int32Array;
  readonly seenAt: Float64Array;
}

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

/** Gives what `make` would, from memory where it can. */
export type TextCache<Value> = (text: string) => Value;

/**
 * Remembers what was made from texts. Its caches share one budget of bytes, so it goes to whatever kind of text
 * recurs. A Map keyed by the text would hash all of it on every request, and V8 gives all long strings of one length the
 * same hash.
 *
 * A text is kept from its second sight on, so text that never recurs costs no memory and evicts nothing. A kept value
 * owns the parts that it is made of: other caches do not keep them a second time.
 */
export class TextStore {
  readonly #entries: LRUCache<number, Entry>;
  /** Counts misses, which is enough to tell whether a miss or a use came first. */
  #clock = 0;
  #cacheCount = 0;
  #makingKeptValue = false;

  constructor(bytes: number) {
    this.#entries = new LRUCache({ maxSize: bytes, maxEntrySize: Math.ceil(bytes / 8) });
  }

  /** A guess at the memory that it keeps in use. */
  get bytes(): number {
    return this.#entries.calculatedSize;
  }

  cache<Value extends { readonly text: string }>(
    make: Shelf<Value>['make'],
    bytesOf: (value: Value) => number,
  ): TextCache<Value> {
    const number = this.#cacheCount++;
    if (number >= MOST_CACHES) throw new RangeError('Keys have no room for another text cache.');
    const shelf = {
      number,
      make,
      bytesOf,
      seenHashes: new Int32Array(SEEN_SLOTS),
      seenAt: new Float64Array(SEEN_SLOTS),
    };
    return (text) => this.#get(shelf, text);
  }

  #get<Value extends { readonly text: string }>(shelf: Shelf<Value>, text: string): Value {
    let hash = sampleHash(text) & HASH_MASK;
    let entry = this.#entries.get(hash * MOST_CACHES + shelf.number);
    if (entry === undefined) return this.#miss(shelf, hash, text);
    // Set even for the wrong text, since `get` has moved the entry to the LRU's front and the two orders must agree.
    entry.usedAt = this.#clock;
    if (entry.text === text) return entry.value as Value;

    // Another text has the same samples, so this one goes by a hash of all of its characters.
    hash = crc32(text) & HASH_MASK;
    entry = this.#entries.get(hash * MOST_CACHES + shelf.number);
    if (entry?.text !== text) return this.#miss(shelf, hash, text);
    entry.usedAt = this.#clock;
    return entry.value as Value;
  }

  #miss<Value extends { readonly text: string }>(shelf: Shelf<Value>, hash: number, text: string): Value {
    if (this.#makingKeptValue || !this.#admits(shelf, hash)) return shelf.make(text, false);
    this.#makingKeptValue = true;
    try {
      const value = shelf.make(detach(text), true);
      const entry = { text: value.text, value, usedAt: this.#clock };
      this.#entries.set(hash * MOST_CACHES + shelf.number, entry, { size: shelf.bytesOf(value) });
      return value;
    } finally {
      this.#makingKeptValue = false;
    }
  }

  /**
   * A text may evict only what has gone unused since its own last sight. Otherwise texts that come in turn, and do not
   * all fit, would each be evicted just before their next use.
   */
  #admits({ seenHashes, seenAt }: Pick<Shelf<object>, 'seenHashes' | 'seenAt'>, hash: number): boolean {
    const slot = hash % SEEN_SLOTS;
    const lastSeen = seenHashes[slot] === hash ? seenAt[slot] : undefined;
    seenHashes[slot] = hash;
    seenAt[slot] = ++this.#clock;
    if (lastSeen === undefined) return false;
    const { calculatedSize, maxEntrySize, maxSize } = this.#entries;
    if (calculatedSize + maxEntrySize <= maxSize) return true;
    const [oldest] = this.#entries.rvalues();
    return (oldest as Entry).usedAt < lastSeen;
  }
}

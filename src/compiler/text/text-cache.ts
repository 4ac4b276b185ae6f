import { crc32 } from 'node:zlib';
import { LRUCache } from 'lru-cache';

/** A copy that does not keep alive the larger string that `text` may be a slice of. */
export function detach(text: string): string {
  return ` ${text}`.slice(1);
}

const EDGE_SAMPLES = 12;
const SEEN_SLOTS = 1 << 16;
const SMALL_INTEGER = 0x3fffffff;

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
  return (hash ^ (hash >>> 15)) & SMALL_INTEGER;
}

/**
 * Remembers what was made from a text, within a byte budget. A Map keyed by the text would hash all of it on every
 * request, and V8 gives all long strings of one length the same hash.
 *
 * A text is kept from its second sight on, so text that never recurs costs no memory and evicts nothing.
 */
export class TextCache<Value extends { readonly text: string }> {
  readonly #entries: LRUCache<number, Value>;
  readonly #seenOnce = new Int32Array(SEEN_SLOTS);
  readonly #make: (text: string) => Value;

  constructor(maxBytes: number, make: (text: string) => Value, bytesOf: (value: Value) => number) {
    this.#entries = new LRUCache({ maxSize: maxBytes, sizeCalculation: bytesOf });
    this.#make = make;
  }

  get(text: string): Value {
    let key = sampleHash(text);
    let entry = this.#entries.get(key);
    if (entry === undefined) return this.#miss(key, text);
    if (entry.text === text) return entry;
    // Two texts differ only between the samples.
    key = crc32(text) & SMALL_INTEGER;
    entry = this.#entries.get(key);
    return entry?.text === text ? entry : this.#miss(key, text);
  }

  #miss(key: number, text: string): Value {
    const slot = key % SEEN_SLOTS;
    if (this.#seenOnce[slot] !== key) {
      this.#seenOnce[slot] = key;
      return this.#make(text);
    }
    const value = this.#make(detach(text));
    this.#entries.set(key, value);
    return value;
  }
}

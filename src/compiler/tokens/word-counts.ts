import { splitWords } from './words.js';

/** A longer word is counted each time. */
const LONGEST_KEPT = 128;
const SLOT_BITS = 17;
const LAST_SLOT = 2 ** SLOT_BITS - 1;
const MOST_WORDS = 80_000;
/** Bounds the search, whatever words a caller makes collide. */
const MOST_PROBES = 8;
const POOL_UNITS = 2 ** 20;
/** An entry of the pool is a word's length, its count, and then its characters. */
const HEADER = 2;

/**
 * Counts text by adding up its words, and asks `countWord` only for one that it has not met. Even text that is all new is
 * made of old words. They are kept in 2.5 MiB of typed arrays, since a Map would need a string to be made for each lookup.
 */
export class WordCounts {
  /** By hash, where a word is in the pool. 0 is free. */
  readonly #slots = new Int32Array(2 ** SLOT_BITS);
  readonly #pool = new Uint16Array(POOL_UNITS);
  #poolEnd = 1;
  #words = 0;

  constructor(private readonly countWord: (word: string) => number) {}

  count(text: string): number {
    const { units, ends, hashes, count } = splitWords(text);
    const slots = this.#slots;
    const pool = this.#pool;
    let tokens = 0;
    for (let index = 0, start = 0; index < count; start = ends[index++] as number) {
      const length = (ends[index] as number) - start;
      let slot = (hashes[index] as number) >>> (32 - SLOT_BITS);
      for (let probes = 1; ; probes++, slot = (slot + 1) & LAST_SLOT) {
        const entry = slots[slot] as number;
        if (entry !== 0 && pool[entry] === length && areSame(units, start, pool, entry + HEADER, length)) {
          tokens += pool[entry + 1] as number;
          break;
        }
        if (entry === 0 || probes === MOST_PROBES) {
          tokens += this.#learn(text.slice(start, start + length), slot);
          break;
        }
      }
    }
    return tokens;
  }

  #learn(word: string, slot: number): number {
    const tokens = this.countWord(word);
    if (word.length > LONGEST_KEPT) return tokens;
    const entry = this.#poolEnd;
    this.#poolEnd += HEADER + word.length;
    // A full table starts again. The common words are back within a few requests.
    if (++this.#words > MOST_WORDS || this.#poolEnd > POOL_UNITS) {
      this.#slots.fill(0);
      [this.#poolEnd, this.#words] = [1, 0];
      return tokens;
    }
    this.#slots[slot] = entry;
    this.#pool[entry] = word.length;
    this.#pool[entry + 1] = tokens;
    for (let at = 0; at < word.length; at++) this.#pool[entry + HEADER + at] = word.charCodeAt(at);
    return tokens;
  }
}

function areSame(a: Uint16Array, aStart: number, b: Uint16Array, bStart: number, length: number): boolean {
  for (let at = 0; at < length; at++) if (a[aStart + at] !== b[bStart + at]) return false;
  return true;
}

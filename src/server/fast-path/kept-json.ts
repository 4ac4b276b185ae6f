import { LRUCache } from 'lru-cache';

/** If more is in use than fits, each entry would be evicted before its next use. So a full cache takes few. */
const MISSES_PER_EVICTION = 32;

/** The JSON of what is the same object on many requests, such as an app's blocks or a stored prompt's tools, as byte strings. */
export class KeptJson {
  /** These stand for the objects in the cache, which would otherwise keep old documents alive. */
  readonly #keys = new WeakMap<object, Record<string, number>>();
  readonly #kept: LRUCache<number, string>;
  #keyCount = 0;
  #misses = 0;

  constructor(bytes: number) {
    this.#kept = new LRUCache({
      maxSize: bytes,
      maxEntrySize: bytes / 8,
      sizeCalculation: ({ length }) => 100 + length,
    });
  }

  /** Undefined if it is not kept, as nothing is at first sight. `form` tells apart the ways to write one object. */
  of(owner: object, form: string, write: () => string): string | undefined {
    const keys = this.#keys.get(owner);
    if (!keys) return void this.#keys.set(owner, {});
    const key = (keys[form] ??= ++this.#keyCount);
    const kept = this.#kept;
    let json = kept.get(key);
    const isFull = kept.calculatedSize + kept.maxEntrySize > kept.maxSize;
    if (json === undefined && (!isFull || ++this.#misses % MISSES_PER_EVICTION === 0)) kept.set(key, (json = write()));
    return json;
  }
}

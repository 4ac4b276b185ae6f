import { LRUCache } from 'lru-cache';
import type { Tool } from '../../../schemas/call.js';
import type { Format } from '../../../schemas/formats.js';

/** A stored prompt's tools are the same list on every request, so their JSON in each format is kept. */
export class ToolsJson {
  /** These stand for the lists in the keys, which would otherwise keep old documents alive. */
  readonly #numbers = new WeakMap<readonly Tool[], number>();
  readonly #kept: LRUCache<string, string>;
  #listCount = 0;

  constructor(bytes: number) {
    this.#kept = new LRUCache({ maxSize: bytes, sizeCalculation: ({ length }) => 150 + length });
  }

  of(tools: readonly Tool[], format: Format, write: () => string): string {
    const number = this.#numbers.get(tools);
    // A request's own list never comes again, so nothing is kept at first sight.
    if (number === undefined) {
      this.#numbers.set(tools, ++this.#listCount);
      return write();
    }
    const key = `${format}${number}`;
    let json = this.#kept.get(key);
    if (json === undefined) this.#kept.set(key, (json = write()));
    return json;
  }
}

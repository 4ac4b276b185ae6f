import { getHeapStatistics } from 'node:v8';
import { Problem } from '../problem.js';

const MIB = 2 ** 20;
const HEAP_BYTES = getHeapStatistics().heap_size_limit;

/** One of so many equal parts of the heap, up to a size past which more would not help. */
const share = (parts: number, mostMib = Infinity): number => Math.floor(Math.min(HEAP_BYTES / parts, mostMib * MIB));

/** The most bytes that each part of a server may hold. With a compiler's `cacheBytes`, all of them fit into a heap of 512 MB. */
export const MEMORY = {
  /** The current documents. */
  configuration: share(4),
  /** The bodies and answers of the requests in flight, and what was read from the history for them. */
  requests: share(4, 256),
  blocks: share(12, 128),
  /** The prompts and messages that are looked up by their bytes. */
  lookups: 24 * MIB,
  keptJson: 8 * MIB,
  replays: share(24, 128),
  oldPrompts: share(24, 32),
  /** These are buffers, outside the heap. */
  feedPages: share(24, 64),
} as const;

const WIDE = /[\u0100-\uffff]/;

/** A guess, on the high side, at what parsed JSON takes up. That can be forty times its text. */
export function heapBytes(value: unknown): number {
  if (typeof value === 'string') return 24 + value.length * (WIDE.test(value) ? 2 : 1);
  if (typeof value !== 'object' || value === null) return 16;
  let bytes = 64;
  if (Array.isArray(value)) for (const item of value) bytes += heapBytes(item);
  else for (const key in value) bytes += keyBytes(key) + heapBytes((value as Record<string, unknown>)[key]);
  return bytes;
}

/** A new name gives its object a shape of its own, and a number such as "33" gives it a list of that length. */
function keyBytes(key: string): number {
  return heapBytes(key) + (key < ':' ? 300 : 64);
}

/** Every replica loads the whole configuration, so one that did not fit would end them all, at every start. */
export function checkRoom(bytes: number): void {
  if (bytes <= MEMORY.configuration) return;
  const [needed, room] = [Math.ceil(bytes / MIB), Math.floor(MEMORY.configuration / MIB)];
  throw new Problem(
    'limit_exceeded',
    `The configuration would take ${needed} MiB of memory, and may take ${room} MiB, a quarter of the heap. ` +
      'Delete what is not used, or give every replica a larger --max-old-space-size.',
  );
}

import { createHmac, hash } from 'node:crypto';
import { setImmediate as breathe } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import type { Tag } from '../../schemas/documents.js';
import { LIMITS } from '../../schemas/limits.js';
import { Effort, TOO_HEAVY } from '../capacity/effort.js';
import { MEMORY } from '../capacity/memory.js';
import { entryText, type CompiledEntry, type TagBlock, type TagBlocks } from '../compiler/blocks/tag-block.js';
import type { TagSet } from '../compiler/plan/tag-set.js';
import { memoize } from '../memoize.js';
import { VERSION } from '../package.js';
import type { SharedCache } from './redis.js';

/** Sharing a block means counting it on the main thread, a little at a time. A longer one could meet a limit. */
const LONGEST_SHARED = LIMITS.unbrokenRun;
const MOST_COUNTING_TURNS = 100;
/** No app id starts with an underscore. */
const NO_APP = '_site';

export type CacheResult = 'memory' | 'redis' | 'miss';

export interface CachedBlock {
  readonly block: TagBlock;
  readonly from: CacheResult;
}

// With the entry's text, so that two builds which write it differently never share it.
const digestOf = memoize((tag: Tag) => hash('sha256', JSON.stringify([tag, entryText(tag, tag.tag)]), 'base64url'));
const fingerprintOf = memoize((tags: TagSet) =>
  hash('sha256', VERSION + tags.map(digestOf).join(''), 'hex').slice(0, 32),
);
// A new string would have to be hashed for each lookup in memory.
const latestKeys = new WeakMap<TagSet, { chatAppId: string; key: string }>();

/** The key names all that the entry is made from, so an entry can be missing but never out of date. */
export function blockKey(given: string | null | undefined, tags: TagSet): string {
  const chatAppId = given ?? NO_APP;
  const latest = latestKeys.get(tags);
  if (latest?.chatAppId === chatAppId) return latest.key;
  const key = `promptc:blocks:${chatAppId}:${fingerprintOf(tags)}`;
  latestKeys.set(tags, { chatAppId, key });
  return key;
}

/** Each app's tag block: in memory, then in Redis, else built. */
export class BlockCache {
  readonly #memory = new LRUCache<string, CachedBlock>({
    maxSize: MEMORY.blocks,
    sizeCalculation: ({ block }) => block.bytes,
  });
  readonly #loading = new Map<string, Promise<CachedBlock>>();

  constructor(
    private readonly tagBlocks: TagBlocks,
    readonly shared: SharedCache | undefined,
  ) {}

  /** Without a `secret` to sign it with, the block stays out of Redis. */
  get(key: string, tags: TagSet, secret: string | undefined): CachedBlock | Promise<CachedBlock> {
    const known = this.#memory.get(key);
    if (known) return known;
    if (!this.shared || secret === undefined) return this.#keep(key, this.tagBlocks.make(tags), 'miss');
    let loading = this.#loading.get(key);
    if (!loading) {
      loading = this.#load(this.shared, key, tags, secret).finally(() => this.#loading.delete(key));
      this.#loading.set(key, loading);
    }
    return loading;
  }

  async delete(keys: readonly string[]): Promise<void> {
    for (const key of keys) this.#memory.delete(key);
    await this.shared?.delete(keys);
  }

  /** Entries are signed with their key, so that whatever else Redis holds can never reach a prompt. */
  async #load(shared: SharedCache, key: string, tags: TagSet, secret: string): Promise<CachedBlock> {
    const signed = (payload: string): string =>
      `${createHmac('sha256', secret).update(`${key}\n${payload}`).digest('base64url')} ${payload}`;
    const value = (await shared.get(key)) ?? '';
    const payload = value.slice(value.indexOf(' ') + 1);
    if (value !== '' && value === signed(payload)) {
      return this.#keep(key, this.tagBlocks.make(tags, JSON.parse(payload) as CompiledEntry[]), 'redis');
    }
    const block = this.tagBlocks.make(tags);
    const compiled = await compiledInTurns(block);
    if (compiled) shared.set(key, signed(JSON.stringify(compiled)));
    return this.#keep(key, block, 'miss');
  }

  #keep(key: string, block: TagBlock, from: CacheResult): CachedBlock {
    this.#memory.set(key, { block, from: 'memory' });
    return { block, from };
  }
}

/** Counts in slices of time, each of which resumes the last. Undefined if a run without a seam is too long for one. */
async function compiledInTurns(block: TagBlock): Promise<CompiledEntry[] | undefined> {
  if (block.segment.passage.text.length > LONGEST_SHARED) return undefined;
  for (let turn = 0; turn < MOST_COUNTING_TURNS; turn++) {
    const compiled = new Effort().attempt(() => block.compiled());
    if (compiled !== TOO_HEAVY) return compiled;
    await breathe();
  }
  return undefined;
}

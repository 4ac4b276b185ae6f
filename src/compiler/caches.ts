import { BlockMaker } from './blocks/blocks.js';
import { TagBlocks } from './blocks/tag-block.js';
import { Estimator } from './estimate/estimator.js';
import { modelFinder } from './models/model.js';
import type { PlanCaches } from './plan/plan.js';
import { storedSizes } from './plan/stored-prompt.js';
import { TagSets } from './plan/tag-set.js';
import { cachingParser, type Parse } from './template/parse.js';
import { Passages } from './tokens/passage.js';
import { TextStore } from './tokens/text-cache.js';

/**
 * All that one compiler remembers between requests. None of it can change an answer. What is worked out from a stored
 * document lives as long as that document, and the rest shares `cacheBytes`.
 */
export interface Caches extends PlanCaches {
  readonly texts: TextStore;
  readonly passages: Passages;
  readonly parse: Parse;
  readonly tagBlocks: TagBlocks;
  readonly blocks: BlockMaker;
  readonly estimator: Estimator;
}

export function createCaches(cacheBytes: number): Caches {
  // Texts get most of the room, and tag blocks the rest. lru-cache refuses a size of 0.
  const fifteenths = (count: number): number => Math.max(1, Math.floor((cacheBytes * count) / 15));
  const texts = new TextStore(fifteenths(14));
  const passages = new Passages(texts);
  return {
    texts,
    passages,
    parse: cachingParser(texts, passages),
    tagSets: new TagSets(),
    tagBlocks: new TagBlocks(passages, fifteenths(1)),
    blocks: new BlockMaker(passages),
    estimator: new Estimator(texts),
    findModel: modelFinder(),
    storedSizes: storedSizes(),
  };
}

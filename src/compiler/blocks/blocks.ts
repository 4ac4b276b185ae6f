import type { Warning } from '../../../schemas/compile-result.js';
import type { Tag } from '../../../schemas/documents.js';
import { SWITCHES, tagId } from '../../../schemas/features.js';
import type { Switch, Switches } from '../plan/switches.js';
import { BLANK_LINE, fuseSegments, segment, type Segment } from '../segment.js';
import { ALL_BLOCKS, type BlockName } from '../template/names.js';
import { ownedPassage, type Passage, type Passages } from '../tokens/passage.js';
import { TagBlock } from './tag-block.js';
import { JSON_ONLY, OUTPUT_FORMATTING } from './wording.js';

/** Kept blocks hold a copy of their wording for each app, and the block cache does not count it. */
const LONGEST_WORDING_KEPT = 4096;

export interface Blocks {
  /** Those that are on and not empty, in order. Each one's source names its placeholder. */
  readonly each: readonly Segment[];
  /** All of them in one place, which is where most prompts have them. */
  readonly together: Segment;
  readonly wordingLength: number;
  readonly untaught: readonly Tag[];
  readonly switches: Switches;
}

/** Makes the four blocks. An app nearly always comes with the same switches as last time, so its latest are kept. */
export class BlockMaker {
  readonly #latest = new WeakMap<TagBlock, Blocks>();
  readonly #formatting = ownedPassage(OUTPUT_FORMATTING);
  readonly #jsonOnly = ownedPassage(JSON_ONLY);
  readonly #noTags: TagBlock;

  constructor(private readonly passages: Passages) {
    this.#noTags = new TagBlock([], passages);
  }

  of(switches: Switches, tagBlock: TagBlock): Blocks {
    const known = this.#latest.get(tagBlock);
    if (known && SWITCHES.every((name) => sameSwitch(known.switches[name], switches[name]))) return known;
    const blocks = this.#make(switches, tagBlock);
    if (blocks.wordingLength <= LONGEST_WORDING_KEPT) this.#latest.set(tagBlock, blocks);
    return blocks;
  }

  #make(switches: Switches, tagBlock: TagBlock): Blocks {
    const each: Segment[] = [];
    let wordingLength = 0;
    const add = (name: BlockName, { enabled, wording }: Switch, builtIn: Passage): void => {
      if (!enabled) return;
      const passage = wording === undefined ? builtIn : this.passages.recurring(wording);
      wordingLength += passage.text.length;
      if (passage.text !== '') each.push(segment(passage, { kind: 'block', name }));
    };

    const formatting = switches.includeOutputFormattingRequirements;
    add('output-formatting-requirements', formatting, this.#formatting);

    const taught = switches.includeInstructionsForTags.enabled ? tagBlock : this.#noTags;
    if (taught.segment.passage.text !== '') each.push(taught.segment);

    // The example must not teach an enclosure that the app never asked for.
    const enclosed = formatting.enabled && (formatting.wording?.includes('<answer>') ?? true);
    add('complete-example-instruction-line', switches.completeExampleInstructionLine, taught.exampleLine(enclosed));
    add('json-only-imperative-instruction-line', switches.jsonOnlyImperativeInstructionLine, this.#jsonOnly);

    const together = fuseSegments(each, BLANK_LINE, { kind: 'block', name: ALL_BLOCKS }, this.passages);
    return { each, together, wordingLength, untaught: taught.withoutInstructions, switches };
  }
}

function sameSwitch(a: Switch, b: Switch): boolean {
  return a.enabled === b.enabled && a.wording === b.wording;
}

export function untaughtWarning(tag: Tag): Warning {
  const message = `The tag "${tagId(tag)}" has no llmInstructionsMd, so the model is not taught it.`;
  return { code: 'tag_without_instructions', message };
}

import type { Tag } from '../../../schemas/documents.js';
import { SWITCHES, tagId } from '../../../schemas/features.js';
import { BLANK_LINE, fuseSegments, segment, type Segment } from '../segment.js';
import type { Switch, Switches } from '../plan/switches.js';
import { TagBlock } from './tag-block.js';
import { ALL_BLOCKS, type BlockName } from '../template/names.js';
import { ownedPassage, recurringPassage, type Passage } from '../tokens/passage.js';
import type { Warnings } from '../warnings.js';
import { JSON_ONLY, OUTPUT_FORMATTING } from './wording.js';

const BUILT_IN_FORMATTING = ownedPassage(OUTPUT_FORMATTING);
const BUILT_IN_JSON_ONLY = ownedPassage(JSON_ONLY);
const NO_TAGS = TagBlock.of([]);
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

// An app nearly always comes with the same switches as last time.
const latest = new WeakMap<TagBlock, Blocks>();

export function blocksOf(switches: Switches, tagBlock: TagBlock): Blocks {
  const known = latest.get(tagBlock);
  if (known && SWITCHES.every((name) => sameSwitch(known.switches[name], switches[name]))) return known;
  const blocks = makeBlocks(switches, tagBlock);
  if (blocks.wordingLength <= LONGEST_WORDING_KEPT) latest.set(tagBlock, blocks);
  return blocks;
}

function sameSwitch(a: Switch, b: Switch): boolean {
  return a.enabled === b.enabled && a.wording === b.wording;
}

function makeBlocks(switches: Switches, tagBlock: TagBlock): Blocks {
  const each: Segment[] = [];
  let wordingLength = 0;
  const add = (name: BlockName, { enabled, wording }: Switch, builtIn: Passage): void => {
    if (!enabled) return;
    const passage = wording === undefined ? builtIn : recurringPassage(wording);
    wordingLength += passage.text.length;
    if (passage.text !== '') each.push(segment(passage, { kind: 'block', name }));
  };

  const formatting = switches.includeOutputFormattingRequirements;
  add('output-formatting-requirements', formatting, BUILT_IN_FORMATTING);

  const taught = switches.includeInstructionsForTags.enabled ? tagBlock : NO_TAGS;
  if (taught.segment.passage.text !== '') each.push(taught.segment);

  // The example must not teach an enclosure that the app never asked for.
  const enclosed = formatting.enabled && (formatting.wording?.includes('<answer>') ?? true);
  add('complete-example-instruction-line', switches.completeExampleInstructionLine, taught.exampleLine(enclosed));
  add('json-only-imperative-instruction-line', switches.jsonOnlyImperativeInstructionLine, BUILT_IN_JSON_ONLY);

  const together = fuseSegments(each, BLANK_LINE, { kind: 'block', name: ALL_BLOCKS });
  return { each, together, wordingLength, untaught: taught.withoutInstructions, switches };
}

export function warnOfUntaught({ untaught }: Blocks, warnings: Warnings): void {
  for (const tag of untaught) {
    warnings.add(
      'tag_without_instructions',
      `The tag "${tagId(tag)}" has no llmInstructionsMd, so the model is not taught it.`,
    );
  }
}

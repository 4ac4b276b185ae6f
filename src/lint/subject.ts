import type { CompileRequest } from '../../schemas/compile-request.js';
import type { Phase } from '../../schemas/dynamic.js';
import { tagId } from '../../schemas/features.js';
import { COST } from '../capacity/effort.js';
import type { Blocks } from '../compiler/blocks/blocks.js';
import type { Compilation, Compiler } from '../compiler/compile.js';
import type { Configuration } from '../compiler/configuration.js';
import { DEFAULT_FORMAT, FORMATS } from '../compiler/formats/formats.js';
import type { Model } from '../compiler/models/model.js';
import { layersOf, type Layers } from '../compiler/plan/layers.js';
import { resolveRequest, type ResolvedRequest } from '../compiler/plan/stored-prompt.js';
import { resolveSwitches, type Switches } from '../compiler/plan/switches.js';
import type { TagSet } from '../compiler/plan/tag-set.js';
import type { Passage, Passages } from '../compiler/tokens/passage.js';
import { DEFAULT_ENCODING } from '../compiler/tokens/tokenizer.js';
import { memoize } from '../memoize.js';
import { Problem } from '../problem.js';
import { attempt } from './finding.js';
import { outlineOf, type Outline } from './outline.js';
import { declaredSlots, type DeclaredSlot } from './slots.js';
import { templatesOf, type Templates } from './templates.js';

/** What the rules read. */
export interface Subject extends ResolvedRequest {
  readonly config: Configuration;
  readonly model: Model;
  readonly layers: Layers;
  readonly switches: Switches;
  readonly templates: Templates;
  readonly slots: readonly DeclaredSlot[];
  readonly outline: Outline;
  /** The app's tags in any phase, while block 2 is on. */
  readonly taughtTags: TagSet;
  /** A compile with the state that was given, in which missing values are empty. */
  readonly trial: Compilation | Problem;
  /** What it may take to read all of this once. */
  readonly costPerRule: number;
  readonly passages: Passages;
  readonly tagsIn: (phase: Phase | undefined) => TagSet;
  readonly blocksFor: (tags: TagSet) => Blocks;
  readonly tokensOf: (passage: Passage) => number;
}

/** Throws only for an unknown app or stored prompt, where there is nothing to read. */
export function subjectOf(given: CompileRequest, config: Configuration, compiler: Compiler): Subject {
  const { passages } = compiler;
  const layers = layersOf(given, config);
  const resolved = resolveRequest(given, config, compiler.storedSizes);
  const { request } = resolved;
  const switches = resolveSwitches(layers, request);
  const templates = templatesOf(resolved, compiler.parse);
  const slots = declaredSlots(request);

  const tagsIn = (phase: Phase | undefined): TagSet => {
    const tags = attempt(() => compiler.tagSets.of(layers, phase?.tagsEnabled && phase, config));
    return tags instanceof Problem ? [] : tags;
  };
  const tagsEnabled = request.phases
    ?.flatMap((phase) => phase.tagsEnabled ?? [])
    .filter((ref) => config.tags.has(tagId(ref)));
  const anyTags = new Set([...tagsIn(undefined), ...tagsIn({ name: 'any', tagsEnabled })]);
  const onMissing = request.onMissing === 'keep' ? 'keep' : 'empty';

  const outline = outlineOf(request, templates, slots, passages);
  const texts = [...templates.all.map(({ text }) => text), ...[...anyTags].map((tag) => tag.llmInstructionsMd ?? '')];
  const nodes = templates.all.reduce((sum, { allNodes }) => sum + allNodes.length, outline.leafCount);

  return {
    ...resolved,
    costPerRule: texts.reduce((sum, { length }) => sum + length * COST.readCharacter, nodes * COST.validatedValue),
    config,
    model: compiler.findModel(request.model ?? undefined, FORMATS[request.format ?? DEFAULT_FORMAT].host),
    layers,
    switches,
    templates,
    slots,
    outline,
    taughtTags: switches.includeInstructionsForTags.enabled ? [...anyTags] : [],
    trial: attempt(() => compiler.compile(compiler.plan({ ...given, onMissing, explain: false }, config))),
    passages,
    tagsIn,
    blocksFor: (tags) => compiler.blocks.of(switches, compiler.tagBlocks.of(tags)),
    tokensOf: memoize((passage: Passage) => passages.tokensOf(passage, request.encoding ?? DEFAULT_ENCODING)),
  };
}

import htmlElements from 'html-tags';
import type { CompileRequest } from '../../schemas/compile-request.js';
import type { Tag } from '../../schemas/documents.js';
import { tagId } from '../../schemas/features.js';
import type { JsonObject } from '../../schemas/json.js';
import type { Compiler } from '../compiler/compile.js';
import type { Configuration } from '../compiler/configuration.js';
import { choose } from '../compiler/plan/plan.js';
import { memoize } from '../memoize.js';
import { finderOf, tagsByName } from './tag-names.js';

const HTML = new Set<string>(htmlElements);

const storedTags = memoize((tags: Configuration['tags']) => tagsByName(tags.values()));

/** What a compile asked of the reply. */
export interface Expectation {
  readonly mustEnclose: boolean;
  readonly outputSchema: JsonObject | undefined;
  readonly offered: readonly Tag[];
  /** Whether an element of this name that was not offered is a tag all the same. */
  readonly isTag: (name: string) => boolean;
}

/** Templates are rendered only under a budget, since nothing else in them has a say. */
export function expectationOf(given: CompileRequest, config: Configuration, compiler: Compiler): Expectation {
  const { request, layers, switches, tags } = choose(given, config, compiler);
  const mayDrop =
    (request.maxTokens ?? request.maxInputTokens) != null && tags.some(({ priority }) => priority !== undefined);
  const dropped = mayDrop ? (compiler.compile(compiler.plan(given, config)).result.dropped ?? []) : [];
  const droppedIds = new Set(dropped.filter(({ kind }) => kind === 'tag').map(({ name }) => name));
  const formatting = switches.includeOutputFormattingRequirements;
  let ofApp: readonly Tag[] | undefined;
  const appHas = (name: string): boolean =>
    [tags, (ofApp ??= compiler.tagSets.of(layers, undefined, config))].some((some) => finderOf(some)(name));
  return {
    mustEnclose: formatting.enabled && formatting.wording === undefined,
    outputSchema: request.outputSchema ?? undefined,
    offered: droppedIds.size > 0 ? tags.filter((tag) => !droppedIds.has(tagId(tag))) : tags,
    isTag: (name) => (HTML.has(name.toLowerCase()) ? appHas(name) : storedTags(config.tags)(name) !== undefined),
  };
}

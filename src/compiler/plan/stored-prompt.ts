import { deepmergeCustom } from 'deepmerge-ts';
import { labelOf, type CompileRequest, type PromptRef } from '../../../schemas/compile-request.js';
import type { Prompt } from '../../../schemas/documents.js';
import type { JsonObject } from '../../../schemas/json.js';
import { MERGED_BY_KEY, PROMPT_FIELDS, type PromptField, type Syntax } from '../../../schemas/prompt-fields.js';
import { COST, spend } from '../../capacity/effort.js';
import { checkJson } from '../../input/check-json.js';
import { memoize } from '../../memoize.js';
import { Problem } from '../../problem.js';
import type { Configuration, PromptSelector, PromptVersion } from '../configuration.js';
import { extended } from '../formats/content.js';
import type { RenderSettings } from '../template/settings.js';

/** A null removes a stored key. An object of another `type` is another thing, and takes none of the stored one's keys. */
const mergeObjects = deepmergeCustom({
  mergeArrays: false,
  mergeRecords: ([below, above], { actions }) =>
    above?.type != null && below?.type != null && above.type !== below.type ? above : actions.defaultMerge,
  mergeOthers: (values, { actions }) => (values.length > 1 && values.at(-1) === null ? actions.skip : values.at(-1)),
});
const IS_PROMPT_FIELD = new Set<string>(PROMPT_FIELDS);

/** What it takes to use a stored prompt. Measuring a large one is slow, so these remember. */
export interface StoredSizes {
  readonly keyCountOf: (stored: object) => number;
  /** Of checking, merging and writing out the JSON that passes from it into a provider's request. */
  readonly passingCostOf: (stored: Prompt) => number;
}

export function storedSizes(): StoredSizes {
  return {
    keyCountOf: memoize((stored: object) => Object.keys(stored).length),
    passingCostOf: memoize(
      ({ tools, outputSchema, settings, providerOptions }: Prompt) =>
        JSON.stringify([tools, outputSchema, settings, providerOptions]).length * COST.readCharacter +
        checkJson(providerOptions).values * COST.validatedValue,
    ),
  };
}

/** A request with its stored prompt filled in. */
export interface ResolvedRequest {
  readonly request: CompileRequest;
  readonly syntax: Syntax;
  readonly syntaxLeftOut: boolean;
  readonly stored: PromptVersion | undefined;
  readonly findPartial: RenderSettings['findPartial'];
}

export function resolveRequest(given: CompileRequest, config: Configuration, sizes: StoredSizes): ResolvedRequest {
  const ref = given.promptRef;
  const stored = ref ? findStored(ref, labelOf(given), config) : undefined;
  const request = stored ? merge(stored.body, given, sizes) : given;
  // An unreleased version never slips into a release: partials follow the label, or the time of the version.
  const selector: PromptSelector = ref?.version === undefined ? { label: labelOf(given) } : { asOf: stored?.revision };

  const syntaxLeftOut = request.syntax == null;
  const findPartial: ResolvedRequest['findPartial'] = (name) => {
    const { partials } = request;
    if (partials && Object.hasOwn(partials, name)) {
      return { text: partials[name] as string, syntax: 'template', syntaxLeftOut };
    }
    const body = config.prompt(name, selector)?.body;
    if (body?.prompt !== undefined)
      return { text: body.prompt, syntax: body.syntax ?? 'template', syntaxLeftOut: body.syntax === undefined };
    if (body)
      return { refusal: `the stored prompt "${name}" has only a chat, which cannot be included. Give it a prompt.` };
    const { label } = selector;
    // Sent in the request, a prompt under a label treats a name that nothing has as any other prompt does.
    if (label === undefined || (!ref && !config.prompt(name, {}))) return undefined;
    return {
      refusal: `the partial "${name}" has no label "${label}". Set it with PUT /v1/prompts/${name}/labels/${label}.`,
    };
  };
  return { request, syntax: syntaxOf(request), syntaxLeftOut, stored, findPartial };
}

export function selectorOf({ version }: PromptRef, label: string | undefined): PromptSelector {
  return version === undefined ? { label } : { version };
}

export function findStored(ref: PromptRef, label: string | undefined, config: Configuration): PromptVersion {
  const { name, version } = ref;
  const stored = config.prompt(name, selectorOf(ref, label));
  if (stored) return stored;
  const detail = config.prompt(name, {})
    ? `The prompt "${name}" has no ${version === undefined ? `label "${label}"` : `version ${version}`}. List its versions to see which it has.`
    : `There is no prompt "${name}". Check the name and its letter case, or add the prompt.`;
  throw new Problem('unknown_prompt', detail);
}

/** The request's own fields win. Every field of the schema takes part, so a new one needs nothing here. */
function merge(stored: Prompt, given: CompileRequest, sizes: StoredSizes): CompileRequest {
  const merged: JsonObject = extended(given, {});
  spend(sizes.passingCostOf(stored));
  for (const field of Object.keys(stored) as PromptField[]) {
    const [below, above] = [stored[field], given[field]];
    if (below === undefined || !IS_PROMPT_FIELD.has(field)) continue;
    if (above == null) {
      merged[field] = below;
    } else if (MERGED_BY_KEY[field] === 'deep') {
      merged[field] = mergeObjects(below, above);
    } else if (MERGED_BY_KEY[field] === 'top') {
      spend(sizes.keyCountOf(below as JsonObject) * COST.step);
      merged[field] = extended(below as JsonObject, above as JsonObject);
    }
  }
  return merged;
}

function syntaxOf(request: CompileRequest): Syntax {
  const { state, defaults, partials, instructions, phases, workflow, chat, turn, promptRef } = request;
  const sign = state ?? defaults ?? partials ?? instructions ?? phases ?? workflow ?? chat ?? turn ?? promptRef;
  return request.syntax ?? (sign == null ? 'text' : 'template');
}

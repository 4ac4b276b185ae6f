import { deepmergeCustom } from 'deepmerge-ts';
import type { CompileRequest, PromptRef } from '../../../schemas/compile-request.js';
import type { Prompt } from '../../../schemas/documents.js';
import type { JsonObject } from '../../../schemas/json.js';
import { MERGED_BY_KEY, PROMPT_FIELDS, type Syntax } from '../../../schemas/prompt-fields.js';
import { COST, spend } from '../../capacity/effort.js';
import { Problem } from '../../problem.js';
import type { Configuration, PromptSelector, PromptVersion } from '../configuration.js';
import type { RenderSettings } from '../template/settings.js';

const mergeObjects = deepmergeCustom({ mergeArrays: false });

/** Counts the keys of an object in a stored document. Listing those of a large one is slow, so it should remember. */
export type KeyCounter = (stored: object) => number;

/** A request with its stored prompt filled in. */
export interface ResolvedRequest {
  readonly request: CompileRequest;
  readonly syntax: Syntax;
  readonly syntaxLeftOut: boolean;
  readonly stored: PromptVersion | undefined;
  readonly findPartial: RenderSettings['findPartial'];
}

export function resolveRequest(given: CompileRequest, config: Configuration, keyCountOf: KeyCounter): ResolvedRequest {
  const ref = given.promptRef;
  const stored = ref ? findStored(ref, config) : undefined;
  const request = stored ? merge(stored.body, given, keyCountOf) : given;
  // An unreleased version never slips into a release: partials follow the label, or the time of the version.
  const selector: PromptSelector = ref?.version === undefined ? { label: ref?.label } : { asOf: stored?.revision };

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
    if (label === undefined) return undefined;
    return {
      refusal: `the partial "${name}" has no label "${label}". Set it with PUT /v1/prompts/${name}/labels/${label}.`,
    };
  };
  return { request, syntax: syntaxOf(request), syntaxLeftOut, stored, findPartial };
}

function findStored({ name, label, version }: PromptRef, config: Configuration): PromptVersion {
  const stored = config.prompt(name, { label, version });
  if (stored) return stored;
  const detail = config.prompt(name, {})
    ? `The prompt "${name}" has no ${label === undefined ? `version ${version}` : `label "${label}"`}. List its versions to see which it has.`
    : `There is no prompt "${name}". Check the name and its letter case, or add the prompt.`;
  throw new Problem('unknown_prompt', detail);
}

/** The request's own fields win. Every field of the schema takes part, so a new one needs nothing here. */
function merge(stored: Prompt, given: CompileRequest, keyCountOf: KeyCounter): CompileRequest {
  const merged: JsonObject = { ...given };
  for (const field of PROMPT_FIELDS) {
    const [below, above] = [stored[field], given[field]];
    if (below === undefined) continue;
    if (above == null) {
      merged[field] = below;
    } else if (MERGED_BY_KEY[field] === 'deep') {
      merged[field] = mergeObjects(below, above);
    } else if (MERGED_BY_KEY[field] === 'top') {
      spend(keyCountOf(below as JsonObject) * COST.step);
      merged[field] = { ...(below as JsonObject), ...(above as JsonObject) };
    }
  }
  return merged;
}

function syntaxOf(request: CompileRequest): Syntax {
  const { state, defaults, partials, instructions, phases, workflow, chat, turn, promptRef } = request;
  const sign = state ?? defaults ?? partials ?? instructions ?? phases ?? workflow ?? chat ?? turn ?? promptRef;
  return request.syntax ?? (sign == null ? 'text' : 'template');
}

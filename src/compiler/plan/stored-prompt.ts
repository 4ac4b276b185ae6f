import type { CompileRequest, PromptRef } from '../../../schemas/compile-request.js';
import type { Prompt } from '../../../schemas/documents.js';
import type { Syntax } from '../../../schemas/prompt-fields.js';
import { COST, spend } from '../../capacity/effort.js';
import { memoize } from '../../memoize.js';
import { Problem } from '../../problem.js';
import type { Configuration, PromptSelector, PromptVersion } from '../configuration.js';
import type { RenderSettings } from '../template/render.js';

/** A request with its stored prompt filled in. */
export interface ResolvedRequest {
  readonly request: CompileRequest & { prompt: string };
  readonly syntax: Syntax;
  readonly stored: PromptVersion | undefined;
  readonly findPartial: RenderSettings['findPartial'];
}

export function resolveRequest(given: CompileRequest, config: Configuration): ResolvedRequest {
  const ref = given.promptRef;
  const stored = ref ? findStored(ref, config) : undefined;
  const request = (stored ? merge(stored, given) : given) as ResolvedRequest['request'];
  // A draft never slips into a release: partials follow the label, or the time of the version.
  const selector: PromptSelector = ref?.version === undefined ? { label: ref?.label } : { asOf: stored?.revision };

  const findPartial: ResolvedRequest['findPartial'] = (name) => {
    const { partials } = request;
    if (partials && Object.hasOwn(partials, name)) return { text: partials[name] as string, syntax: 'template' };
    const body = config.prompt(name, selector)?.body;
    if (body) return { text: body.prompt, syntax: body.syntax ?? 'template' };
    const { label } = selector;
    if (label === undefined) return undefined;
    return {
      refusal: `the partial "${name}" has no label "${label}". Set it with PUT /v1/prompts/${name}/labels/${label}.`,
    };
  };
  return { request, syntax: syntaxOf(request), stored, findPartial };
}

function findStored({ name, label, version }: PromptRef, config: Configuration): PromptVersion {
  const stored = config.prompt(name, { label, version });
  if (stored) return stored;
  const detail = config.prompt(name, {})
    ? `The prompt "${name}" has no ${label === undefined ? `version ${version}` : `label "${label}"`}. List its versions to see which it has.`
    : `There is no prompt "${name}". Check the name and its letter case, or add the prompt.`;
  throw new Problem('unknown_prompt', detail);
}

const mergedKeys = memoize(
  ({ defaults = {}, partials = {} }: Prompt) => Object.keys(defaults).length + Object.keys(partials).length,
);

function merge({ body }: PromptVersion, given: CompileRequest): CompileRequest {
  if (given.defaults || given.partials) spend(mergedKeys(body) * COST.step);
  return {
    ...given,
    prompt: body.prompt,
    syntax: given.syntax ?? body.syntax,
    onMissing: given.onMissing ?? body.onMissing,
    singleBraces: given.singleBraces ?? body.singleBraces,
    templateKeys: given.templateKeys ?? body.templateKeys,
    guidanceTools: given.guidanceTools ?? body.guidanceTools,
    phases: given.phases ?? body.phases,
    workflow: given.workflow ?? body.workflow,
    maxTokens: given.maxTokens ?? body.maxTokens,
    defaults: given.defaults ? { ...body.defaults, ...given.defaults } : body.defaults,
    partials: given.partials ? { ...body.partials, ...given.partials } : body.partials,
  };
}

function syntaxOf({
  syntax,
  state,
  defaults,
  partials,
  instructions,
  phases,
  workflow,
  promptRef,
}: CompileRequest): Syntax {
  return (
    syntax ?? ((state ?? defaults ?? partials ?? instructions ?? phases ?? workflow ?? promptRef) ? 'template' : 'text')
  );
}

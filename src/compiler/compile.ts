import type { CompileResult } from '../../schemas/compile-result.js';
import { fitBudget } from './fit/budget.js';
import { Conversation, type Shaped } from './formats/history.js';
import { draftPrompt, type Draft, type DraftInputs } from './draft.js';
import { explain } from './explain.js';
import type { Plan } from './plan/plan.js';
import { tagBlockOf } from './blocks/tag-block.js';
import { wellFormed } from './formats/well-formed.js';
import { runWorkflow } from './plan/workflow.js';

const NOTHING_DROPPED: ReadonlySet<object> = new Set();

export interface Compilation {
  readonly result: CompileResult;
  readonly draft: Draft;
  readonly shaped: Shaped | undefined;
}

/**
 * The pipeline, after `planCompile` has chosen the phases, switches and tags: run the workflow; render, place the
 * blocks and count; fit the budget; shape for the provider; explain. It does no I/O.
 */
export function compilePlan(plan: Plan, tagBlock = tagBlockOf(plan.tags)): Compilation {
  const { request } = plan;
  const { messages, maxTokens } = request;
  const conversation = messages
    ? new Conversation(wellFormed(messages), request.format ?? 'openai', request.guidanceTools ?? [])
    : undefined;
  const inputs: DraftInputs = { plan, run: runWorkflow(request), tagBlock, conversation };

  const whole = draftPrompt(inputs, NOTHING_DROPPED);
  const fitted = maxTokens == null ? undefined : fitBudget(inputs, whole, maxTokens);
  const draft = fitted?.draft ?? whole;
  const shaped = conversation?.shape(draft, request.cacheBreakpoint ?? false);

  const { prompt, tokens, warnings, turn } = draft;
  const result: CompileResult = { prompt, tokens, revision: plan.config.revision, warnings: warnings.list };
  if (plan.stored) result.promptVersion = plan.stored.version;
  if (request.phases) result.phases = draft.phases.map(({ name }) => name);
  if (turn) result.turn = turn;
  if (shaped) result.request = shaped.around(shaped.system);
  if (fitted) result.dropped = fitted.dropped;
  if (request.explain) result.explain = explain(inputs, draft, fitted?.dropped ?? [], result.request);
  return { result, draft, shaped };
}

import type { InputTokens, Warning } from '../../../schemas/compile-result.js';
import { Problem } from '../../problem.js';
import type { Estimate, Estimator } from '../estimate/estimator.js';
import type { Message } from '../formats/message.js';
import { isWhole, type WholeCall } from '../plan/call.js';
import type { Plan } from '../plan/plan.js';
import type { Draft } from '../render/draft.js';
import { dropPieces, type Budget, type RenderWithout, type Trimmed } from './pieces.js';
import { NO_CUT, Turns, type Cut } from './cut.js';
import { autoLimit, figure, windowWarnings } from './window.js';

export interface Fitted extends Trimmed {
  /** With `model`. */
  readonly counted?: Counted;
}

export interface Counted {
  /** The caller's messages that stay. */
  readonly messages: readonly Message[];
  readonly droppedMessages: number;
  readonly inputTokens: InputTokens;
  /** Infinity if there is none. */
  readonly limit: number;
  /** Of each of `messages`. */
  readonly counts: readonly number[];
  readonly droppedTokens: number;
  readonly warnings: readonly Warning[];
}

/** Keeps the authored text within `maxTokens`, and then the whole call within `maxInputTokens`. */
export function fit(plan: Plan, whole: Draft, renderWithout: RenderWithout, estimator: Estimator): Fitted {
  const { call, request } = plan;
  const trimmed = dropPieces(
    plan,
    { draft: whole, dropped: [] },
    renderWithout,
    textBudget(request.maxTokens ?? Infinity),
  );
  return isWhole(call) ? fitCall(plan, call, estimator.of(call), trimmed, renderWithout) : trimmed;
}

function fitCall(
  plan: Plan,
  call: WholeCall,
  estimate: Estimate,
  trimmed: Trimmed,
  renderWithout: RenderWithout,
): Fitted {
  const { maxInputTokens, maxTokens } = plan.request;
  const limit = maxInputTokens === 'auto' ? autoLimit(call) : (maxInputTokens ?? Infinity);
  const { counts } = estimate.history;
  const inHistory = counts.reduce((sum, tokens) => sum + tokens, 0);
  const count = (draft: Draft, { freed }: Cut): InputTokens => {
    const { prompt, messages: authored } = estimate.authored(draft.messages);
    const messages = authored + inHistory - freed;
    return { total: prompt + estimate.tools + messages, prompt, tools: estimate.tools, messages };
  };

  const all = count(trimmed.draft, NO_CUT);
  if (all.total <= limit) {
    // A limit is the caller's word on the window, which a beta can widen.
    const warnings = maxInputTokens == null ? windowWarnings(call, all.total) : [];
    const counted = {
      messages: call.history.messages,
      droppedMessages: 0,
      droppedTokens: 0,
      inputTokens: all,
      limit,
      counts,
      warnings,
    };
    return { draft: trimmed.draft, dropped: trimmed.dropped, counted };
  }

  const turns = new Turns(call.history.messages, estimate.history);
  const { draft, dropped } = dropPieces(plan, trimmed, renderWithout, {
    limit,
    // A template may print more where a piece is missing.
    sizeOf: (candidate) =>
      candidate.tokens > (maxTokens ?? Infinity) ? Infinity : count(candidate, turns.deepest).total,
    refusal: (smallest) => overInputLimit(smallest, limit),
  });
  const room = limit - (all.total - inHistory);
  const cut = draft === trimmed.draft ? turns.steadyCut(room, stepOf(limit, draft, estimate)) : turns.deepest;
  const { droppedMessages } = cut;
  return {
    draft,
    dropped,
    counted: {
      messages: turns.keptBy(cut, call.history.messages),
      droppedMessages,
      droppedTokens: cut.freed,
      inputTokens: count(draft, cut),
      limit,
      counts: turns.keptBy(cut, counts),
      warnings: [],
    },
  };
}

/** A quarter of the limit, halved while that is most of the history's room. Text that varies from call to call has no say. */
function stepOf(limit: number, draft: Draft, estimate: Estimate): number {
  const { prompt, messages } = estimate.authored(draft.messages.filter(({ anchor }) => anchor === 'start'));
  const room = limit - prompt - messages - estimate.tools;
  let step = limit / 4;
  while (step > 1 && step > 0.75 * room) step /= 2;
  return step;
}

function textBudget(maxTokens: number): Budget {
  return {
    limit: maxTokens,
    sizeOf: ({ tokens }) => tokens,
    refusal: (smallest) =>
      new Problem(
        'over_budget',
        `The prompt needs ${smallest} tokens even without the pieces that have a priority, and maxTokens is ${maxTokens}. ` +
          'Raise it, or give more tags, append phases or instructions a priority.',
      ),
  };
}

function overInputLimit(smallest: number, limit: number): Problem {
  const detail =
    `The call needs about ${figure(smallest)} tokens with only its last turn, and without the pieces that have a priority. ` +
    `Its limit is ${figure(limit)}. Raise maxInputTokens, or shorten the last turn, the prompt or the tools.`;
  return new Problem('over_budget', detail, { field: ['maxInputTokens'] });
}

import type { Dropped } from '../../../schemas/compile-result.js';
import { tagId } from '../../../schemas/features.js';
import { Problem } from '../../problem.js';
import { pieceId, type PieceId, type PieceIds } from '../plan/pieces.js';
import type { Plan } from '../plan/plan.js';
import type { Draft } from '../render/draft.js';

/** Up to this many pieces, every count of drops is tried in turn. Past it, halving keeps the time near linear. */
const MOST_TRIED_IN_TURN = 16;

interface Piece extends Dropped {
  readonly id: PieceId;
  readonly priority: number;
}

export interface Fitted {
  readonly draft: Draft;
  readonly dropped: Dropped[];
}

/**
 * Drops the fewest pieces, least important first, that make the draft fit `maxTokens`. A template can test for a piece,
 * so each candidate is rendered anew, and counted exactly.
 */
export function fit(plan: Plan, whole: Draft, renderWithout: (dropped: PieceIds) => Draft): Fitted {
  const maxTokens = plan.request.maxTokens ?? Infinity;
  if (whole.tokens <= maxTokens) return { draft: whole, dropped: [] };

  const order = dropOrder(plan);
  let fitting: Draft | undefined;
  let smallest = whole.tokens;
  // `tooFew` drops are known not to fit; `enough` fit, unless that is past the end of the list.
  let [tooFew, enough] = [0, order.length + 1];
  while (enough - tooFew > 1) {
    const count = order.length <= MOST_TRIED_IN_TURN ? tooFew + 1 : (tooFew + enough) >> 1;
    const draft = renderWithout(new Set(order.slice(0, count).map(({ id }) => id)));
    smallest = Math.min(smallest, draft.tokens);
    if (draft.tokens <= maxTokens) [enough, fitting] = [count, draft];
    else tooFew = count;
  }
  if (!fitting) {
    throw new Problem(
      'over_budget',
      `The prompt needs ${smallest} tokens even without the pieces that have a priority, and maxTokens is ${maxTokens}. ` +
        'Raise it, or give more tags, append phases or instructions a priority.',
    );
  }
  return { draft: fitting, dropped: order.slice(0, enough).map(({ kind, name }) => ({ kind, name })) };
}

/** Lowest priority first; in a tie tags, phases, instructions, and the later one first. */
function dropOrder({ run, phases, switches, tags }: Plan): Piece[] {
  const pieces: Piece[] = [];
  const add = (kind: Piece['kind'], index: number, name: string, priority: number | undefined): void => {
    if (priority !== undefined) pieces.push({ id: pieceId(kind, index), kind, name, priority });
  };
  run.attached.forEach(({ name, priority }, index) => add('instruction', index, name, priority));
  phases.applied.forEach(({ name, priority, append }, index) => {
    if (append !== undefined) add('phase', index, name, priority);
  });
  if (switches.includeInstructionsForTags.enabled)
    tags.forEach((tag, index) => add('tag', index, tagId(tag), tag.priority));
  return pieces.reverse().sort((a, b) => a.priority - b.priority);
}

import type { Dropped } from '../../../schemas/compile-result.js';
import { tagId } from '../../../schemas/features.js';
import type { Problem } from '../../problem.js';
import { pieceId, type PieceId, type PieceIds } from '../plan/pieces.js';
import type { Plan } from '../plan/plan.js';
import type { Draft } from '../render/draft.js';

/** Up to this many pieces, every count of drops is tried in turn. Past it, halving keeps the time near linear. */
const MOST_TRIED_IN_TURN = 16;

interface Piece extends Dropped {
  readonly id: PieceId;
  readonly priority: number;
}

export interface Trimmed {
  readonly draft: Draft;
  readonly dropped: Dropped[];
}

export type RenderWithout = (dropped: PieceIds) => Draft;

export interface Budget {
  readonly limit: number;
  sizeOf(draft: Draft): number;
  refusal(smallest: number): Problem;
}

/**
 * Drops the fewest further pieces, least important first, that make the draft fit. A template can test for a piece, so
 * each candidate is rendered anew, and counted exactly.
 */
export function dropPieces(plan: Plan, sofar: Trimmed, renderWithout: RenderWithout, budget: Budget): Trimmed {
  let smallest = budget.sizeOf(sofar.draft);
  if (smallest <= budget.limit) return sofar;

  const order = dropOrder(plan);
  let fitting: Draft | undefined;
  // `tooFew` drops are known not to fit; `enough` fit, unless that is past the end of the list.
  let [tooFew, enough] = [sofar.dropped.length, order.length + 1];
  while (enough - tooFew > 1) {
    const count = order.length <= MOST_TRIED_IN_TURN ? tooFew + 1 : (tooFew + enough) >> 1;
    const draft = renderWithout(new Set(order.slice(0, count).map(({ id }) => id)));
    const size = budget.sizeOf(draft);
    smallest = Math.min(smallest, size);
    if (size <= budget.limit) [enough, fitting] = [count, draft];
    else tooFew = count;
  }
  if (!fitting) throw budget.refusal(smallest);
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

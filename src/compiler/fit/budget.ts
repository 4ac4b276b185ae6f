import type { Dropped } from '../../../schemas/compile-result.js';
import { tagId } from '../../../schemas/features.js';
import { Problem } from '../../problem.js';
import { draftPrompt, type Draft, type DraftInputs } from '../draft.js';

/** Up to this many pieces, every count of drops is tried in turn. Past it, halving keeps the time near linear. */
const MOST_TRIED_IN_TURN = 16;

interface Droppable extends Dropped {
  readonly piece: { readonly priority?: number };
}

export interface Fitted {
  readonly draft: Draft;
  readonly dropped: Dropped[];
}

/** Drops the fewest pieces, least important first, that make the prompt fit. Every candidate is counted exactly. */
export function fitBudget(inputs: DraftInputs, whole: Draft, maxTokens: number): Fitted {
  const sizeOf = (draft: Draft): number => draft.tokens + (draft.turn?.tokens ?? 0);
  if (sizeOf(whole) <= maxTokens) return { draft: whole, dropped: [] };

  const order = dropOrder(inputs);
  let fitting: Draft | undefined;
  let smallest = sizeOf(whole);
  // `tooFew` drops are known not to fit; `enough` fit, unless that is past the end of the list.
  let [tooFew, enough] = [0, order.length + 1];
  while (enough - tooFew > 1) {
    const count = order.length <= MOST_TRIED_IN_TURN ? tooFew + 1 : (tooFew + enough) >> 1;
    const draft = draftPrompt(inputs, new Set(order.slice(0, count).map(({ piece }) => piece)));
    smallest = Math.min(smallest, sizeOf(draft));
    if (sizeOf(draft) <= maxTokens) [enough, fitting] = [count, draft];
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
function dropOrder({ plan, run, tagBlock }: DraftInputs): Droppable[] {
  const tags = plan.switches.includeInstructionsForTags.enabled ? tagBlock.entries.map(({ tag }) => tag) : [];
  const appended = plan.phases.applied.filter((phase) => phase.append !== undefined);
  const pieces: Droppable[] = [
    ...run.attached.map((piece) => ({ kind: 'instruction' as const, name: piece.name, piece })),
    ...appended.map((piece) => ({ kind: 'phase' as const, name: piece.name, piece })),
    ...tags.map((piece) => ({ kind: 'tag' as const, name: tagId(piece), piece })),
  ];
  return pieces
    .filter(({ piece }) => piece.priority !== undefined)
    .reverse()
    .sort((a, b) => (a.piece.priority as number) - (b.piece.priority as number));
}

import type { CompileRequest } from '../../../schemas/compile-request.js';
import type { Placement } from '../../../schemas/dynamic.js';
import type { TemplateOrigin } from '../../../schemas/problem.js';
import { invalidField } from '../../problem.js';
import { quote } from '../../quote.js';

export const DEFAULT_PLACEMENT: Placement = 'beforeUserAsSystem';

export interface PlannedTurn {
  readonly template: string;
  readonly placement: Placement;
  readonly origin: TemplateOrigin;
}

/** A call has one turn text. Any node counts, so that the clash shows on the first turn and not on a rare one. */
export function checkOneTurn({ turn, workflow }: Pick<CompileRequest, 'turn' | 'workflow'>): void {
  const node = turn ? workflow?.nodes.find((each) => each.type === 'generate' && each.template) : undefined;
  if (node) throw invalidField(['turn'], `the node ${quote(node.name)} makes turn text too; keep one of the two`);
}

/** From `turn`, or else from the workflow's `generate` node. */
export function planTurn(request: CompileRequest, generated: PlannedTurn | undefined): PlannedTurn | undefined {
  const { turn } = request;
  if (!turn) return generated;
  checkOneTurn(request);
  const { template, placement = DEFAULT_PLACEMENT } = typeof turn === 'string' ? { template: turn } : turn;
  return { template, placement, origin: { kind: 'turn' } };
}

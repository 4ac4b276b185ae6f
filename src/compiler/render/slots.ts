import type { Warning } from '../../../schemas/compile-result.js';
import { quote } from '../../quote.js';
import { without, type PieceIds } from '../plan/pieces.js';
import type { WorkflowRun } from '../plan/workflow.js';
import type { Slots } from '../template/scope.js';
import { Slot } from '../template/values.js';

/** Undefined where the request has no slots, so that the state may use their names. */
export function slotsOf({ attached, declared }: WorkflowRun, dropped: PieceIds): Slots | undefined {
  if (attached.length === 0 && declared.length === 0) return undefined;
  const byName = Object.create(null) as Record<string, Slot>;
  for (const name of [...declared, ...attached.map((instruction) => instruction.name)])
    byName[name] = new Slot(name, '');
  const list = without(dropped, 'instruction', attached).map(({ name, text }) => ({
    name,
    text: (byName[name] = new Slot(name, text)),
  }));
  return { byName, list };
}

export function unrenderedWarnings({ list }: Slots): Warning[] {
  return list
    .filter(({ text }) => !text.rendered)
    .map(({ name }) => {
      const fix = `Render ${quote(`{{slot.${name}}}`)} or list {{#instructions}} in a template.`;
      return {
        code: 'unrendered_instruction',
        message: `The instruction ${quote(name)} does not reach the model. ${fix}`,
      };
    });
}

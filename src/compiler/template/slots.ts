import { quote } from '../../problem.js';
import type { Slots } from './scope.js';
import { Slot } from './values.js';
import type { Warnings } from '../warnings.js';
import type { WorkflowRun } from '../plan/workflow.js';

/** Undefined where the request has no slots, so that the state may use their names. */
export function slotsOf({ attached, declared }: WorkflowRun, dropped: ReadonlySet<object>): Slots | undefined {
  if (attached.length === 0 && declared.length === 0) return undefined;
  const byName = Object.create(null) as Record<string, Slot>;
  for (const name of [...declared, ...attached.map((instruction) => instruction.name)])
    byName[name] = new Slot(name, '');
  const list = attached
    .filter((instruction) => !dropped.has(instruction))
    .map(({ name, text }) => ({ name, text: (byName[name] = new Slot(name, text)) }));
  return { byName, list };
}

export function warnOfUnrendered(slots: Slots, warnings: Warnings): void {
  for (const { name, text } of slots.list) {
    if (text.rendered) continue;
    const fix = `Render ${quote(`{{slot.${name}}}`)} or list {{#instructions}} in a template.`;
    warnings.add('unrendered_instruction', `The instruction ${quote(name)} does not reach the model. ${fix}`);
  }
}

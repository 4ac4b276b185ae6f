import type { Finding } from '../../../schemas/checks.js';
import { printsValue } from '../../compiler/template/ast.js';
import { quote } from '../../quote.js';
import type { Subject } from '../subject.js';
import type { Templates, Unit } from '../templates.js';

/** A slot that no branch of any template prints. */
export function* unrenderedInstruction({ request, slots, templates }: Subject): Generator<Finding> {
  const units = slots.length > 0 ? renderableUnits(templates) : undefined;
  if (!units) return;

  const [printed, entered] = [new Set<string>(), new Set<string>()];
  for (const node of units.flatMap(({ allNodes }) => allNodes)) {
    if (node.type === 'variable' && printsValue(node, request.singleBraces)) {
      printed.add(node.name.text.replace(/^this\./, ''));
    }
    for (const { mode, name } of node.type === 'section' ? node.branches : []) {
      if (mode === 'section' || mode === 'each') entered.add(name.text);
    }
  }
  const printsWhole = (name: string): boolean =>
    printed.has(name) || (entered.has(name) && (printed.has('.') || printed.has('this')));
  if (printsWhole('instructions') || (entered.has('instructions') && printed.has('text'))) return;

  const lastOfRequest = new Map(request.instructions?.map(({ name }, index) => [name, index]));
  for (const [index, { name, field }] of slots.entries()) {
    if (printed.has(`instructions.${index}.text`)) continue;
    const byName = printsWhole('slot') || printsWhole(`slot.${name}`) || (entered.has('slot') && printed.has(name));
    const hidden = index < (lastOfRequest.get(name) ?? 0);
    if (byName && !hidden) continue;
    const fix = byName
      ? 'A later one has the same name. Rename it, or list {{#instructions}} in a template.'
      : `Render ${quote(`{{slot.${name}}}`)} or list {{#instructions}} in a template.`;
    const message = `The instruction ${quote(name)} never reaches the model. ${fix}`;
    yield { code: 'unrendered_instruction', severity: 'warning', message, field };
  }
}

/** Without the partials that nothing includes. Undefined if some of the text cannot be read, and so might print any. */
function renderableUnits({ all, partials, templateKeys }: Templates): Unit[] | undefined {
  const units = new Set(all.filter(({ origin }) => origin.kind !== 'partial'));
  for (const { faults, allNodes } of units) {
    if (faults.length > 0) return undefined;
    for (const node of allNodes) {
      const isKey = node.type === 'variable' && templateKeys.has(node.name.text);
      const inner = isKey ? templateKeys.get(node.name.text) : node.type === 'partial' && partials.get(node.name);
      if (inner) units.add(inner);
      else if (isKey) return undefined;
    }
  }
  return [...units];
}

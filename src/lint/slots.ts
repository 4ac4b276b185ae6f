import type { CompileRequest } from '../../schemas/compile-request.js';
import { slotNameOf } from '../compiler/plan/workflow.js';
import type { FieldPath } from '../problem.js';
import { quote } from '../quote.js';
import type { Place } from './finding.js';

export interface DeclaredSlot {
  readonly name: string;
  /** The instruction, or the node that attaches it. */
  readonly field: FieldPath;
  /** Its text, in the default locale. */
  readonly place: Place;
}

/** The request's instructions, then those of all nodes. */
export function declaredSlots({ instructions, workflow }: CompileRequest): DeclaredSlot[] {
  const slot = (name: string, text: string, field: FieldPath, ...key: string[]): DeclaredSlot => ({
    name,
    field,
    place: { text, field: [...field, ...key], label: `the instruction ${quote(name)}` },
  });
  return [
    ...(instructions ?? []).map(({ name, text }, index) => slot(name, text, ['instructions', index], 'text')),
    ...(workflow?.nodes ?? []).flatMap((node, index) => {
      if (node.type !== 'instruction') return [];
      const [{ instruction = '' }, field] = [node, ['workflow', 'nodes', index]];
      return typeof instruction === 'string'
        ? slot(slotNameOf(node), instruction, field, 'instruction')
        : slot(slotNameOf(node), instruction.default, field, 'instruction', 'default');
    }),
  ];
}

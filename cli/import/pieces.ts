import { readPlaceholder, SYSTEM_MESSAGE } from '../../src/compiler/template/names.js';
import { SERVICE_NAMES } from '../../src/compiler/template/scope.js';

/** A template by what it prints, in no language's spelling. Its text is exact, and its names are promptc's. */
export type Piece =
  | string
  | { readonly kind: 'value'; readonly name: string; readonly json?: boolean }
  | {
      readonly kind: 'if' | 'unless' | 'each';
      readonly name: string;
      readonly body: Piece[];
      readonly otherwise: Piece[];
    };

/** promptc reads the values of these as templates, however they are named. */
const TEMPLATE_INPUTS = new Set(['_instructions_override', 'active_instruction']);

/** How a template names an input, if it can. Outside loops, `this.` leads past promptc's own names to the state. */
export function inputName(path: readonly string[], inLoop = false): string | undefined {
  const [head = '', name] = [path[0], path.join('.')];
  if (head === 'this' || TEMPLATE_INPUTS.has(name)) return undefined;
  const isTaken = SERVICE_NAMES.has(head) || head === SYSTEM_MESSAGE || name === 'else' || readPlaceholder(name);
  if (!isTaken) return name;
  return inLoop ? undefined : `this.${name}`;
}

import { printsValue, type Node } from '../compiler/template/ast.js';
import { SYSTEM_MESSAGE, type Name } from '../compiler/template/names.js';
import { readValue } from '../compiler/template/values.js';
import type { Subject } from './subject.js';

/** `.`, `this` and `@index` stand for the item of a loop, and name nothing in the state. */
export const LOOP_NAME = /^(?:\.|this|@.*)$/;

export function namesIn(node: Node, singleBraces: boolean | null | undefined): Name[] {
  if (node.type === 'section') return node.branches.map(({ name }) => name);
  return node.type === 'variable' && printsValue(node, singleBraces) ? [node.name] : [];
}

/** Tells whether a name has a value outside any section, as far as the request shows. */
export function valueTest({ request, slots }: Pick<Subject, 'request' | 'slots'>): (name: Name) => boolean {
  const supplied = new Set([SYSTEM_MESSAGE, ...slots.map(({ name }) => `slot.${name}`)]);
  return ({ text, path }) => supplied.has(text) || readValue(request, path) != null;
}

/** The names that templates and conditions read, sorted. */
export function variablesOf({ request, templates }: Subject): string[] {
  const inTemplates = templates.all
    .flatMap(({ allNodes }) => allNodes.flatMap((node) => namesIn(node, request.singleBraces)))
    .map(({ text }) => text)
    .filter((name) => !LOOP_NAME.test(name));
  const inConditions = [...(request.phases ?? []), ...(request.workflow?.nodes ?? [])]
    .flatMap((holder) => ('when' in holder ? [holder.when ?? []].flat() : []))
    .flatMap((tests) => Object.keys(tests));
  return [...new Set([...inTemplates, ...inConditions])].sort();
}

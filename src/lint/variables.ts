import type { Node } from '../compiler/template/ast.js';
import type { Name } from '../compiler/template/names.js';
import type { Subject } from './subject.js';

/** `.`, `this` and `@index` stand for the item of a loop, and name nothing in the state. */
const LOOP_NAME = /^(?:\.|this|@.*)$/;

function namesIn(node: Node, singleBraces: boolean | null | undefined): Name[] {
  if (node.type === 'section') return node.branches.map(({ name }) => name);
  return node.type === 'variable' && (node.form !== 'single' || singleBraces !== false) ? [node.name] : [];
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

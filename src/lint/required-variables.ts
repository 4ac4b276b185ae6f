import type { Condition } from '../../schemas/dynamic.js';
import { LIMITS } from '../../schemas/limits.js';
import { COST, spend } from '../capacity/effort.js';
import { passes } from '../compiler/plan/condition.js';
import type { ResolvedRequest } from '../compiler/plan/stored-prompt.js';
import { printsValue, type Node, type VariableNode } from '../compiler/template/ast.js';
import type { Parse } from '../compiler/template/parse.js';
import { SERVICE_NAMES } from '../compiler/template/scope.js';
import { declaredSlots } from './slots.js';
import { templatesOf, type Unit } from './templates.js';
import { LOOP_NAME, valueTest } from './variables.js';

/**
 * The names that some branch prints, with no default and no test for them around it. Those inside a loop or a section
 * on a value are left out, since its item may supply them.
 */
export function requiredVariables(resolved: ResolvedRequest, parse: Parse): string[] {
  const { request } = resolved;
  const templates = templatesOf(resolved, parse);
  const hasValue = valueTest({ request, slots: declaredSlots(request) });
  const mustBeSent = (node: VariableNode): boolean => {
    const { name, single } = node;
    const [head = ''] = name.path;
    // A `{name}` without a value stays in the prompt as it is, whatever `onMissing` says.
    const isMissed = single
      ? printsValue(node, request.singleBraces) && !single.inCode && single.suffix !== 'optional'
      : request.onMissing !== 'empty' && request.onMissing !== 'keep' && !name.text.startsWith('_');
    const isSupplied = LOOP_NAME.test(name.text) || (SERVICE_NAMES.has(head) && head !== 'slot') || hasValue(name);
    return isMissed && !isSupplied && !templates.templateKeys.has(name.text);
  };

  const required = new Set<string>();
  const seen = new Map<Unit, Set<string>>();
  const readUnit = (unit: Unit | undefined, tested: readonly string[], depth: number): void => {
    if (!unit) return;
    const ways = seen.get(unit) ?? new Set<string>();
    // Partials that include each other under ever other tests would multiply.
    if (ways.has(tested.join()) || ways.size > LIMITS.nesting) return;
    seen.set(unit, ways.add(tested.join()));
    read(unit.template.nodes, tested, depth);
  };
  const read = (nodes: readonly Node[], tested: readonly string[], depth: number): void => {
    for (const node of depth > LIMITS.nesting ? [] : nodes) {
      spend(COST.validatedValue + tested.length * COST.step);
      if (node.type === 'partial') readUnit(templates.partials.get(node.name), tested, depth + 1);
      if (node.type === 'variable') {
        const { text } = node.name;
        readUnit(templates.templateKeys.get(text), tested, depth + 1);
        if (mustBeSent(node) && !tested.some((name) => `${name}.`.startsWith(`${text}.`))) required.add(text);
      }
      if (node.type !== 'section') continue;
      let otherwise = tested;
      for (const { mode, name, body } of node.branches) {
        const isNegative = mode === 'unless' || mode === 'inverted';
        if (isNegative || mode === 'if') read(body, isNegative ? otherwise : [...otherwise, name.text], depth + 1);
        if (isNegative) otherwise = [...otherwise, name.text];
      }
      read(node.otherwise, otherwise, depth + 1);
    }
  };
  for (const unit of templates.all.filter(({ origin }) => origin.kind !== 'partial')) {
    const phase = unit.origin.kind === 'phase' ? request.phases?.[unit.field?.[1] as number] : undefined;
    readUnit(unit, namesThatExistIf(phase?.when), 0);
  }
  return [...required];
}

function namesThatExistIf(when: Condition | undefined): string[] {
  const [first = [], ...others] = [when ?? {}]
    .flat()
    .map((tests) => Object.keys(tests).filter((name) => !passes(tests[name] ?? null, undefined)));
  return first.filter((name) => others.every((names) => names.includes(name)));
}

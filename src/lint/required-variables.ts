import type { Condition } from '../../schemas/dynamic.js';
import { LIMITS } from '../../schemas/limits.js';
import { COST, spend } from '../capacity/effort.js';
import { phaseOf } from '../compiler/plan/authored-templates.js';
import { passes } from '../compiler/plan/condition.js';
import type { ResolvedRequest } from '../compiler/plan/stored-prompt.js';
import { printsValue, type Node, type VariableNode } from '../compiler/template/ast.js';
import type { Parse } from '../compiler/template/parse.js';
import { SERVICE_NAMES } from '../compiler/template/scope.js';
import { declaredSlots } from './slots.js';
import { templatesOf, type Unit } from './templates.js';
import { LOOP_NAME, valueTest } from './variables.js';

/** The way to a node: the names that are known to have a value there, and whether every compile takes it. */
interface Path {
  readonly tested: readonly string[];
  readonly always: boolean;
}

/**
 * The names that some branch prints, with no default and no test for them around it, and whether every compile does.
 * Those inside a loop or a section on a value are left out, since its item may supply them.
 */
export function requiredVariables(resolved: ResolvedRequest, parse: Parse): Map<string, boolean> {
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

  const required = new Map<string, boolean>();
  const seen = new Map<Unit, Set<string>>();
  const readUnit = (unit: Unit | undefined, path: Path, depth: number): void => {
    if (!unit) return;
    const [ways, way] = [seen.get(unit) ?? new Set<string>(), JSON.stringify(path)];
    // Partials that include each other under ever other tests would multiply.
    if (ways.has(way) || ways.size > LIMITS.nesting) return;
    seen.set(unit, ways.add(way));
    read(unit.template.nodes, path, depth);
  };
  const read = (nodes: readonly Node[], path: Path, depth: number): void => {
    for (const node of depth > LIMITS.nesting ? [] : nodes) {
      spend(COST.validatedValue + path.tested.length * COST.step);
      if (node.type === 'partial') readUnit(templates.partials.get(node.name), path, depth + 1);
      if (node.type === 'variable') {
        const { text } = node.name;
        readUnit(templates.templateKeys.get(text), path, depth + 1);
        const isTested = path.tested.some((name) => isWithin(name, text) || isWithin(text, name));
        if (mustBeSent(node) && !isTested) required.set(text, path.always || required.get(text) === true);
      }
      if (node.type !== 'section') continue;
      let { tested } = path;
      for (const { mode, name, body } of node.branches) {
        const isNegative = mode === 'unless' || mode === 'inverted';
        if (isNegative || mode === 'if')
          read(body, { tested: isNegative ? tested : [...tested, name.text], always: false }, depth + 1);
        if (isNegative) tested = [...tested, name.text];
      }
      read(node.otherwise, { tested, always: false }, depth + 1);
    }
  };
  for (const unit of templates.all.filter(({ origin }) => origin.kind !== 'partial')) {
    const when = phaseOf(unit, request)?.when;
    readUnit(unit, { tested: namesThatExistIf(when), always: when === undefined && unit.origin.kind !== 'node' }, 0);
  }
  return required;
}

/** Whether a dotted name is the other, or lies inside it. */
export function isWithin(name: string, other: string): boolean {
  return name === other || name.startsWith(`${other}.`);
}

function namesThatExistIf(when: Condition | undefined): string[] {
  const [first = [], ...others] = [when ?? {}]
    .flat()
    .map((tests) => Object.keys(tests).filter((name) => !passes(tests[name] ?? null, undefined)));
  return first.filter((name) => others.every((names) => names.includes(name)));
}

import type { Finding } from '../../../schemas/checks.js';
import { ambiguities, type Sighting } from '../../compiler/template/ambiguity.js';
import { walk, type Node } from '../../compiler/template/ast.js';
import type { Name } from '../../compiler/template/names.js';
import { faultFinding } from '../finding.js';
import type { Subject } from '../subject.js';
import type { Unit } from '../templates.js';
import { valueTest } from '../variables.js';

const FROM_SERVICE = new Set(['locale', 'user_message', 'instructions', 'this']);

/** Single braces that a compile will not guess at: errors with the values that were given, then warnings for any. */
export function* ambiguousSyntax(subject: Subject): Generator<Finding> {
  const { request, templates } = subject;
  if (request.singleBraces === false) return;
  const hasValue = valueTest(subject);
  const units = templates.all.map((unit) => ({ unit, all: sightingsIn(unit, hasValue), refused: new Set<number>() }));

  for (const { unit, all, refused } of units) {
    const scoped = new Set(inScopes(unit.template.nodes));
    const mayGetValue = ({ node }: Sighting): boolean => scoped.has(node) || FROM_SERVICE.has(node.name.path[0] ?? '');
    const known = all.filter((each) => each.hasValue || !mayGetValue(each));
    const leftOut = { syntax: unit.syntaxLeftOut, singleBraces: request.singleBraces == null };
    for (const fault of ambiguities(unit.template, known, leftOut)) {
      refused.add(fault.offset);
      yield faultFinding(unit, fault);
    }
  }

  for (const { unit, all, refused } of units) {
    // Outside code, single braces are there to be filled one day.
    const filled = all.map((each) => ({ ...each, hasValue: !each.single.inCode }));
    for (const fault of ambiguities(unit.template, filled, { syntax: unit.syntaxLeftOut, singleBraces: false })) {
      const message = `Once there is a value, a compile fails: ${fault.message}`;
      if (!refused.has(fault.offset)) yield { ...faultFinding(unit, { ...fault, message }), severity: 'warning' };
    }
  }
}

function sightingsIn({ allNodes }: Unit, hasValue: (name: Name) => boolean): Sighting[] {
  return allNodes.flatMap((node) =>
    node.type === 'variable' && node.single ? { node, single: node.single, hasValue: hasValue(node.name) } : [],
  );
}

/** The nodes whose names a section's value or a loop's item may supply. */
function* inScopes(nodes: readonly Node[]): Generator<Node> {
  for (const node of nodes) {
    if (node.type !== 'section') continue;
    for (const { mode, body } of node.branches)
      yield* mode === 'section' || mode === 'each' ? walk(body) : inScopes(body);
    yield* inScopes(node.otherwise);
  }
}

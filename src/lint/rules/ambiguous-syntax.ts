import type { Finding } from '../../../schemas/checks.js';
import { ambiguities, type Sighting } from '../../compiler/template/ambiguity.js';
import type { SingleBraces } from '../../compiler/template/ast.js';
import type { Name } from '../../compiler/template/names.js';
import { SERVICE_NAMES } from '../../compiler/template/scope.js';
import { faultFinding, isAmong } from '../finding.js';
import type { Subject } from '../subject.js';
import type { Unit } from '../templates.js';
import { valueTest } from '../variables.js';

/** Single braces that a compile with these values will not guess at. */
export function* ambiguousSyntax(subject: Subject): Generator<Finding> {
  const { singleBraces } = subject.request;
  if (singleBraces === false) return;
  const hasValue = valueTest(subject);
  const lacksValue = (name: Name): boolean => !hasValue(name) && !SERVICE_NAMES.has(name.path[0] ?? '');
  for (const unit of subject.templates.all) {
    const leftOut = { syntax: unit.syntaxLeftOut, singleBraces: singleBraces == null };
    for (const fault of ambiguities(unit.template, filledIn(unit, hasValue), leftOut, lacksValue)) {
      yield faultFinding(unit, fault);
    }
  }
}

/** Those that other values would run into. Outside code, single braces are there to be filled one day. */
export function* ambiguousWithValues({ request, templates }: Subject, earlier: readonly Finding[]): Generator<Finding> {
  if (request.singleBraces === false) return;
  for (const unit of templates.all) {
    const sightings = filledIn(unit, (_name, { inCode }) => !inCode);
    const leftOut = { syntax: unit.syntaxLeftOut, singleBraces: false };
    for (const fault of ambiguities(unit.template, sightings, leftOut, () => false)) {
      const finding = faultFinding(unit, {
        ...fault,
        message: `Once there is a value, a compile fails: ${fault.message}`,
      });
      if (!isAmong(earlier, finding)) yield { ...finding, severity: 'warning' };
    }
  }
}

function filledIn({ allNodes }: Unit, hasValue: (name: Name, single: SingleBraces) => boolean): Sighting[] {
  return allNodes.flatMap((node) =>
    node.type === 'variable' && node.single && hasValue(node.name, node.single)
      ? { node, single: node.single, hasValue: true }
      : [],
  );
}

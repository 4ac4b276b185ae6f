import type { Finding } from '../../../schemas/checks.js';
import { at, faultFinding } from '../finding.js';
import type { Subject } from '../subject.js';
import { isFromState } from '../templates.js';

/** Each fault of the templates that do not parse, under the parser's own code. */
export function* templateSyntax({ templates }: Subject): Generator<Finding> {
  for (const unit of templates.all) {
    for (const fault of unit.faults) yield faultFinding(unit, fault);
    const partial = isFromState(unit) && unit.allNodes.find(({ type }) => type === 'partial');
    if (!partial) continue;
    const message = 'Text from state may not include a partial. Include it from the prompt.';
    yield { code: 'template_syntax', severity: 'error', message, ...at(unit, partial.offset) };
  }
}

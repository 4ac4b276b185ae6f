import type { Finding } from '../../../schemas/checks.js';
import { Problem } from '../../problem.js';
import { at, findingOf } from '../finding.js';
import type { Subject } from '../subject.js';
import { isFromState } from '../templates.js';

/** The first fault of each template that does not parse, under the parser's own code. */
export function* templateSyntax({ templates }: Subject): Generator<Finding> {
  for (const unit of templates.all) {
    if (unit.parsed instanceof Problem) yield findingOf(unit.parsed, unit.field);
    const partial = isFromState(unit) && unit.allNodes.find(({ type }) => type === 'partial');
    if (!partial) continue;
    const message = 'Text from state may not include a partial. Include it from the prompt.';
    yield { code: 'template_syntax', severity: 'error', message, ...at(unit, partial.offset) };
  }
}

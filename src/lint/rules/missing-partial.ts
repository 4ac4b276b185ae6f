import type { Finding } from '../../../schemas/checks.js';
import { quote } from '../../quote.js';
import { at } from '../finding.js';
import type { Subject } from '../subject.js';
import { isFromState } from '../templates.js';

/** A partial that nothing supplies. Unlike a missing value, no conversation can bring it. */
export function* missingPartial({ request, templates, findPartial }: Subject): Generator<Finding> {
  for (const unit of templates.all.filter((each) => !isFromState(each))) {
    for (const node of unit.allNodes) {
      if (node.type !== 'partial' || templates.partials.has(node.name)) continue;
      const found = findPartial(node.name);
      const refusal = found && 'refusal' in found ? found.refusal : undefined;
      yield {
        code: 'missing_variable',
        severity: refusal || (request.onMissing ?? 'error') === 'error' ? 'error' : 'warning',
        message:
          refusal?.replace(/^the/, 'The') ??
          `There is no partial ${quote(node.name)}. Send it in partials, or store a prompt of that name.`,
        ...at(unit, node.offset),
      };
    }
  }
}

import type { Finding } from '../../../schemas/checks.js';
import { walkOutsideScopes } from '../../compiler/template/ast.js';
import { SERVICE_NAMES } from '../../compiler/template/scope.js';
import { notAList } from '../../compiler/template/sections.js';
import { isTruthy, readValue } from '../../compiler/template/values.js';
import { faultFinding } from '../finding.js';
import type { Subject } from '../subject.js';

/** A loop, in any branch, over a value of this state that has no items. The trial compile sees those inside others. */
export function* loopsOverNoList({ request, templates }: Subject): Generator<Finding> {
  // A partial may be included inside a loop, where its names mean something else.
  for (const unit of templates.all.filter(({ origin }) => origin.kind !== 'partial')) {
    for (const node of walkOutsideScopes(unit.template.nodes)) {
      const loop = node.type === 'section' ? node.branches[0] : undefined;
      if (loop?.mode !== 'each' || SERVICE_NAMES.has(loop.name.path[0] ?? '')) continue;
      const value = readValue(request, loop.name.path);
      if (typeof value !== 'object' && isTruthy(value)) yield faultFinding(unit, notAList(loop.name, loop.offset));
    }
  }
}

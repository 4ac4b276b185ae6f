import type { Finding } from '../../../schemas/checks.js';
import { unknownToolsIn } from '../../compiler/plan/tools.js';
import { findingOf } from '../finding.js';
import type { Subject } from '../subject.js';

/** Every tool that a phase enables, and that `tools` lacks. */
export function* unknownTools({ request }: Subject): Generator<Finding> {
  for (const problem of unknownToolsIn(request)) yield findingOf(problem);
}

import type { Finding } from '../../../schemas/checks.js';
import { graphOf } from '../../compiler/plan/workflow-graph.js';
import { Problem } from '../../problem.js';
import { attempt, findingOf } from '../finding.js';
import type { Subject } from '../subject.js';

export function* invalidWorkflow({ request: { workflow } }: Subject): Generator<Finding> {
  const graph = workflow && attempt(() => graphOf(workflow));
  if (graph instanceof Problem) yield findingOf(graph);
}

import type { Finding } from '../../../schemas/checks.js';
import { exitsOf, graphOf } from '../../compiler/plan/workflow-graph.js';
import { Problem } from '../../problem.js';
import { quote } from '../../quote.js';
import { attempt } from '../finding.js';
import type { Subject } from '../subject.js';

/** A node that no path from the start leads to. */
export function* unreachableNode({ request: { workflow } }: Subject): Generator<Finding> {
  const graph = workflow && attempt(() => graphOf(workflow));
  if (!workflow || !graph || graph instanceof Problem || !graph.start) return;

  const reached = new Set([graph.start]);
  for (const node of reached) {
    // A branch without a condition always takes its thenExit.
    const exits = node.type === 'branch' && node.when === undefined ? [node.thenExit ?? ''] : exitsOf(node);
    for (const exit of exits) reached.add(graph.nodes.get(exit) ?? node);
  }
  for (const [index, node] of workflow.nodes.entries()) {
    if (reached.has(node)) continue;
    const [name, start] = [quote(node.name), quote(graph.start.name)];
    yield {
      code: 'unreachable_node',
      severity: 'warning',
      message: `Node ${name} never runs: no path from ${start} leads to it. Name it in an exit, or remove it.`,
      source: { kind: 'node', name: node.name },
      field: ['workflow', 'nodes', index],
    };
  }
}

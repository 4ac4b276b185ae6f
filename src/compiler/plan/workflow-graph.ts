import type { Workflow, WorkflowNode } from '../../../schemas/dynamic.js';
import { Problem, type FieldPath } from '../../problem.js';
import { quote } from '../../quote.js';

export interface WorkflowGraph {
  readonly start: WorkflowNode | undefined;
  readonly nodes: ReadonlyMap<string, WorkflowNode>;
}

/** The names of the nodes that can come next. */
export function exitsOf(node: WorkflowNode): string[] {
  const exits = node.type === 'branch' ? [node.thenExit, node.elseExit] : [node.defaultExit];
  return exits.filter((exit): exit is string => Boolean(exit));
}

/** Checks the whole graph, so that a fault shows on the first compile and not on the rare turn that reaches it. */
export function graphOf(workflow: Workflow): WorkflowGraph {
  const invalid = (field: FieldPath, message: string): Problem =>
    new Problem('invalid_workflow', message, { field: ['workflow', ...field] });
  const fault = (node: WorkflowNode, message: string): Problem =>
    invalid(['nodes', workflow.nodes.indexOf(node)], `Node ${quote(node.name)} ${message}`);

  const nodes = new Map<string, WorkflowNode>();
  for (const node of workflow.nodes) {
    if (nodes.has(node.name)) throw fault(node, 'is defined twice. Rename one.');
    if (node.type === 'generate' && node.defaultExit)
      throw fault(node, 'ends the workflow, so its defaultExit must be empty.');
    nodes.set(node.name, node);
  }

  const finished = new Map<WorkflowNode, boolean>();
  const visit = (node: WorkflowNode): void => {
    if (finished.get(node)) return;
    if (finished.has(node)) throw fault(node, 'is part of a cycle. Remove an exit that leads back to it.');
    finished.set(node, false);
    for (const exit of exitsOf(node)) {
      const next = nodes.get(exit);
      if (!next) throw fault(node, `exits to ${quote(exit)}, which is not a node. Add it, or leave the exit empty.`);
      visit(next);
    }
    finished.set(node, true);
  };
  workflow.nodes.forEach(visit);

  const start = workflow.start ? nodes.get(workflow.start) : workflow.nodes[0];
  if (workflow.start && !start)
    throw invalid(['start'], `The workflow starts at ${quote(workflow.start)}, which is not a node.`);
  return { start, nodes };
}

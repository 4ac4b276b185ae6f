import type { Prompt } from '../../../schemas/documents.js';
import { WorkflowNode, type NodePatch } from '../../../schemas/dynamic.js';
import { validate } from '../../input/validate.js';
import { Problem } from '../../problem.js';
import { quote } from '../../quote.js';

const STRUCTURAL = ['name', 'type', 'outputName', 'defaultExit', 'thenExit', 'elseExit'] as const;

/** The prompt with new parameters for one node. The shape of its workflow cannot change this way. */
export function patchNode(prompt: Prompt, nodeName: string, patch: NodePatch): Prompt {
  const { workflow } = prompt;
  const node = workflow?.nodes.find(({ name }) => name === nodeName);
  if (!workflow || !node) {
    throw new Problem(
      'not_found',
      `The prompt "${prompt.name}" has no node ${quote(nodeName)}. See its workflow.nodes.`,
    );
  }
  const parameters: Record<string, unknown> = { ...patch };
  for (const key of STRUCTURAL) {
    if (patch[key] !== undefined && patch[key] !== ((node as NodePatch)[key] ?? '')) {
      const detail = `${key} of node ${quote(nodeName)} is part of the workflow's structure. Change it with PUT /v1/prompts/${prompt.name}.`;
      throw new Problem('param_not_mutable', detail, { field: [key] });
    }
    delete parameters[key];
  }
  const merged = Object.entries({ ...node, ...parameters }).filter(([, value]) => (value as unknown) !== null);
  const patched = validate(WorkflowNode, Object.fromEntries(merged));
  return {
    ...prompt,
    workflow: { ...workflow, nodes: workflow.nodes.map((each) => (each === node ? patched : each)) },
  };
}

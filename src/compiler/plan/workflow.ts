import type { CompileRequest } from '../../../schemas/compile-request.js';
import type { NodeRun } from '../../../schemas/compile-result.js';
import type { Instruction, LocalizedText, WorkflowNode } from '../../../schemas/dynamic.js';
import { holds, Scanning } from './condition.js';
import { DEFAULT_PLACEMENT, type PlannedTurn } from './turn-text.js';
import { graphOf } from './workflow-graph.js';

export interface WorkflowRun {
  /** The request's instructions, then those of the nodes that ran. */
  readonly attached: readonly Instruction[];
  /** The slot names of all instruction nodes, run or not. */
  readonly declared: readonly string[];
  readonly generate: PlannedTurn | undefined;
  readonly nodes: readonly NodeRun[];
}

export function slotNameOf(node: WorkflowNode & { type: 'instruction' }): string {
  return node.outputName || node.name;
}

export function runWorkflow(request: CompileRequest): WorkflowRun {
  const { workflow, instructions, locale } = request;
  const attached = instructions ? [...instructions] : [];
  const nodes: NodeRun[] = [];
  let generate: WorkflowRun['generate'];
  if (!workflow) return { attached, declared: [], generate, nodes };

  const graph = graphOf(workflow);
  const scanning = new Scanning();
  for (let node = graph.start; node;) {
    const { name, type } = node;
    let exit: string | undefined;
    let diagnostics: NodeRun['diagnostics'];
    if (node.type === 'instruction') {
      const instruction = localize(node.instruction, locale);
      attached.push({ name: slotNameOf(node), text: instruction, priority: node.priority });
      [exit, diagnostics] = [node.defaultExit, { parameters: { instruction } }];
    } else if (node.type === 'branch') {
      const matched = holds(node.when, request, scanning);
      [exit, diagnostics] = [matched ? node.thenExit : node.elseExit, { parameters: { when: node.when }, matched }];
    } else {
      const parameters = {
        template: localize(node.template, locale),
        placement: node.placement ?? DEFAULT_PLACEMENT,
      };
      [generate, diagnostics] = [{ ...parameters, origin: { kind: 'node', name } }, { parameters }];
    }
    nodes.push({ name, type, exit: exit ?? '', diagnostics });
    node = exit ? graph.nodes.get(exit) : undefined;
  }
  const declared = workflow.nodes.filter((node) => node.type === 'instruction').map(slotNameOf);
  return { attached, declared, generate, nodes };
}

/** For `de-AT`: `de-AT`, then `de`, then `default`. */
function localize(text: LocalizedText = '', locale?: string | null): string {
  if (typeof text === 'string') return text;
  const plain = (tag: string): string => `${tag.toLowerCase().replaceAll('_', '-')}-`;
  const wanted = plain(locale ?? '');
  let best = '';
  for (const key of Object.keys(text)) if (key.length > best.length && wanted.startsWith(plain(key))) best = key;
  return best === '' ? text.default : (text[best] as string);
}

import type { JSX } from 'preact';
import type { Schemas } from '../api/types';
import { blockDecision, tagDecisions } from '../config/decisions';
import { SWITCH_NAMES } from '../config/switches';
import { DecisionTable, type Decision } from '../ui/decisions';
import type { Compiled } from './compile';

/** A node that ran is applied only if its text reached the model. */
function whatItDid({ name, type, exit, diagnostics }: Schemas['NodeRun'], { explain, turn }: Compiled): Decision {
  const slot = explain.slots?.find(({ node }) => node === name);
  const [applied, did] = {
    branch: [true, `Its condition ${diagnostics.matched ? 'holds' : 'fails'}.`],
    instruction: [slot?.applied, `It attached the slot "${slot?.name}". ${slot?.reason}`],
    generate: [turn, turn ? 'It rendered the turn text.' : 'Its turn text came out blank.'],
  }[type] as [unknown, string];
  return { name, applied: !!applied, reason: `${did} ${exit ? `Next: "${exit}".` : 'The workflow ends here.'}` };
}

/** The nodes in the order run, then those that were not reached. */
function nodeDecisions(compiled: Compiled, workflow?: Schemas['Workflow']): Decision[] {
  const nodes = workflow?.nodes ?? [];
  const ran = new Set(compiled.explain.nodes.map(({ name }) => name));
  const whyNot = (name: string): string => {
    const branch = nodes.find(
      (node) => node.type === 'branch' && ran.has(node.name) && [node.thenExit, node.elseExit].includes(name),
    );
    return branch ? `Branch "${branch.name}" took its other exit.` : 'No node that ran leads to it.';
  };
  return [
    ...compiled.explain.nodes.map((run) => whatItDid(run, compiled)),
    ...nodes.filter(({ name }) => !ran.has(name)).map(({ name }) => ({ name, applied: false, reason: whyNot(name) })),
  ];
}

export function Decisions({ compiled, workflow }: { compiled: Compiled; workflow?: Schemas['Workflow'] }): JSX.Element {
  const { explain } = compiled;
  const instructions = explain.slots?.filter(({ node }) => node === undefined) ?? [];
  return (
    <>
      <DecisionTable title="Phases" none="This prompt has no phases." decisions={explain.phases} />
      <DecisionTable title="Nodes" none="This prompt has no workflow." decisions={nodeDecisions(compiled, workflow)} />
      {instructions.length > 0 && <DecisionTable title="Instructions" decisions={instructions} />}
      <DecisionTable title="Tags" none="No tag is listed or global." decisions={tagDecisions(explain)} />
      <DecisionTable title="Blocks" decisions={SWITCH_NAMES.map((name) => blockDecision(explain, name))} />
    </>
  );
}

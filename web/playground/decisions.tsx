import type { JSX } from 'preact';
import type { Schemas } from '../api/types';
import { SWITCHES, type SwitchName } from '../config/switches';
import { hrefOf } from '../state/route';
import type { Compiled } from './compile';

interface Decision {
  readonly name: string;
  readonly href?: string;
  readonly applied: boolean;
  readonly reason: string;
}

function Group(props: { title: string; none?: string; decisions: readonly Decision[] }): JSX.Element {
  const { title, none, decisions } = props;
  return (
    <section class="stack tight">
      <h3>{title}</h3>
      {decisions.length === 0 ? (
        <p class="muted">{none}</p>
      ) : (
        <table class="decisions" aria-label={title}>
          <tbody>
            {decisions.map(({ name, href, applied, reason }) => (
              <tr>
                <td class={applied ? 'yes' : 'muted'}>{applied ? '✓ Applied' : '– Left out'}</td>
                <th scope="row">{href ? <a href={href}>{name}</a> : name}</th>
                <td>{reason}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </section>
  );
}

function whatItDid({ type, exit, diagnostics }: Schemas['NodeRun']): string {
  const did = {
    branch: `Its condition ${diagnostics.matched ? 'holds' : 'fails'}.`,
    instruction: 'It attached its slot.',
    generate: 'It rendered the turn text.',
  }[type];
  return `${did} ${exit ? `Next: "${exit}".` : 'The workflow ends here.'}`;
}

/** The nodes in the order run, then those that were not reached. */
function nodeDecisions({ explain, dropped = [] }: Compiled, workflow?: Schemas['Workflow']): Decision[] {
  const nodes = workflow?.nodes ?? [];
  const wasDropped = (name: string): boolean => {
    const node = nodes.find((each) => each.name === name);
    const slot = node?.type === 'instruction' && (node.outputName || name);
    return dropped.some((piece) => piece.kind === 'instruction' && piece.name === slot);
  };
  const whyNot = (name: string): string => {
    const branch = nodes.find(
      (node) => node.type === 'branch' && ran.has(node.name) && [node.thenExit, node.elseExit].includes(name),
    );
    return branch ? `Branch "${branch.name}" took its other exit.` : 'No node that ran leads to it.';
  };
  const ran = new Set(explain.nodes.map(({ name }) => name));
  return [
    ...explain.nodes.map((run) =>
      wasDropped(run.name)
        ? { name: run.name, applied: false, reason: 'It ran, but its slot was dropped to fit maxTokens.' }
        : { name: run.name, applied: true, reason: whatItDid(run) },
    ),
    ...nodes.filter(({ name }) => !ran.has(name)).map(({ name }) => ({ name, applied: false, reason: whyNot(name) })),
  ];
}

export function Decisions({ compiled, workflow }: { compiled: Compiled; workflow?: Schemas['Workflow'] }): JSX.Element {
  const { phases, tags, features } = compiled.explain;
  const tagDecisions = tags.map(({ scope, tag, included, reason }) => {
    const name = `${scope}/${tag}`;
    return { name, href: hrefOf('tag', name), applied: included, reason };
  });
  const blocks = Object.entries(features).map(([name, { enabled, from }]) => ({
    name: SWITCHES[name as SwitchName].label,
    applied: enabled,
    reason: from === 'default' ? 'No layer turns it on.' : `It is ${enabled ? 'on' : 'off'} in the ${from}.`,
  }));
  return (
    <>
      <Group title="Phases" none="This prompt has no phases." decisions={phases} />
      <Group title="Nodes" none="This prompt has no workflow." decisions={nodeDecisions(compiled, workflow)} />
      <Group title="Tags" none="No tag is listed or global." decisions={tagDecisions} />
      <Group title="Blocks" decisions={blocks} />
    </>
  );
}

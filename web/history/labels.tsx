import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Address } from '../api/documents';
import type { Schemas } from '../api/types';
import { ReleaseDialog, type Proposal } from '../releases/release-dialog';
import { RemoveLabelDialog } from '../releases/remove-label-dialog';
import { hrefOf } from '../state/route';
import { useIsAdmin } from '../state/session';
import { Card } from '../ui/card';
import { LabelForm } from '../ui/label-form';

/** `version` is the one on show, which labels are set on and moved to. */
export function Labels(props: { address: Address; meta: Schemas['Meta']; version: number }): JSX.Element {
  const { address, meta, version } = props;
  const { kind, id } = address;
  const [labels, rollouts] = [new Map(Object.entries(meta.labels)), new Map(Object.entries(meta.rollouts ?? {}))];
  const names = [...new Set([...labels.keys(), ...rollouts.keys()])];
  // It holds the version, so that a newer one cannot take its place while the dialog is open.
  const [proposal, setProposal] = useState<Proposal>();
  const [removing, setRemoving] = useState<string>();
  const isAdmin = useIsAdmin();

  const move = (label: string): void =>
    setProposal({
      title: labels.has(label) ? `Move ${label} to version ${version}?` : `Set ${label} on version ${version}?`,
      action: labels.has(label) ? 'Move the label' : 'Set the label',
      release: { label, documents: [{ kind, id, version }] },
    });
  const versionLink = (target: number): JSX.Element => (
    <a href={hrefOf(kind, id, `history=${target}`)}>version {target}</a>
  );

  const row = (label: string): JSX.Element => {
    const [target, rollout] = [labels.get(label), rollouts.get(label)];
    return (
      <div key={label} class="row between">
        <span class="row">
          <a class="badge accent" href={hrefOf('release', label)}>
            {label}
          </a>
          → {target && versionLink(target)}
          {rollout && (
            <span>
              {target && 'and '}for {rollout.percent}% {versionLink(rollout.version)}
            </span>
          )}
        </span>
        {rollout && <a href={hrefOf('release', label)}>Go to its rollout</a>}
        {isAdmin && !rollout && (
          <span class="row">
            {target !== version && (
              <button type="button" onClick={() => move(label)}>
                Move {label} to version {version}…
              </button>
            )}
            <button type="button" aria-label={`Remove ${label}`} onClick={() => setRemoving(label)}>
              Remove…
            </button>
          </span>
        )}
      </div>
    );
  };
  const without = kind === 'prompt' ? '' : ' Without that label here, it gets the newest.';
  return (
    <Card title="Labels" hint={`A request that names a label gets the version that it points to.${without}`}>
      {names.length === 0 && <p class="muted">This {kind} has no labels.</p>}
      {names.map(row)}
      {isAdmin && <LabelForm key={names.join()} action={`Set on version ${version}…`} onSubmit={move} />}
      {proposal && <ReleaseDialog {...proposal} onClose={() => setProposal(undefined)} />}
      {removing && <RemoveLabelDialog address={address} label={removing} onClose={() => setRemoving(undefined)} />}
    </Card>
  );
}

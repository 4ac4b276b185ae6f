import type { JSX } from 'preact';
import { readRevision } from '../api/client';
import {
  bodyOf,
  deleteDocument,
  dryRun,
  keyOf,
  listUsers,
  readDocument,
  type Address,
  type ListedKind,
  type Stored,
} from '../api/documents';
import type { Schemas } from '../api/types';
import { listed } from '../format';
import { hrefOf } from '../state/route';
import { DocumentLink } from '../ui/document-link';
import { Some } from '../ui/some';
import { Notice } from '../ui/states';
import { Time } from '../ui/time';
import { Impact } from '../write/impact';
import type { Plan } from '../write/use-write';
import { WriteDialog } from '../write/write-dialog';
import { drafts, keepDraft } from './drafts';

interface Deletion extends Plan<true> {
  readonly current?: Stored;
  readonly labels?: string[];
  readonly users?: Schemas['DocumentUser'][];
  readonly impact?: Schemas['Impact'][];
}

async function planDeletion(address: Address, signal?: AbortSignal): Promise<Deletion> {
  const revision = await readRevision(signal);
  const current = await readDocument(address, signal);
  if (!current) return { done: true };
  const users = await listUsers(address, signal);
  const labels = Object.keys({ ...current.meta.labels, ...current.meta.rollouts });
  const plan = { revision, current, labels, users, blocked: users.length + labels.length > 0 };
  if (plan.blocked || address.kind !== 'tag') return plan;
  // A dry run cannot delete one tag, but disabling it does the same to every app.
  const { impact, tests } = await dryRun('tag', { ...bodyOf(current), disabled: true }, signal);
  return { ...plan, impact, tests };
}

function Obstacles({ kind, id, labels = [], users = [] }: Address & Deletion): JSX.Element {
  return (
    <Notice tone="error" title={`This ${kind} cannot be deleted yet`}>
      {labels.length > 0 && (
        <p>
          It is released to {listed(labels)}. Remove its labels in <a href={hrefOf(kind, id, 'history')}>its history</a>
          .
        </p>
      )}
      {users.length > 0 && <p>These {kind === 'tag' ? 'enable' : 'include'} it. Remove it there first:</p>}
      <div role="list" aria-label="Users">
        <Some items={users}>
          {({ label, ...user }) => (
            <p role="listitem">
              <DocumentLink {...user} query={label && 'history'} /> {label && <span class="badge accent">{label}</span>}
            </p>
          )}
        </Some>
      </div>
    </Notice>
  );
}

export function DeleteDialog(props: { address: Address & { kind: ListedKind }; onClose: () => void }): JSX.Element {
  const { address, onClose } = props;
  const { kind, id } = address;
  return (
    <WriteDialog<Deletion, true>
      title={`Delete ${id}?`}
      action={`Delete the ${kind}`}
      danger
      subject={`delete ${keyOf(address)}`}
      rehearse={(signal) => planDeletion(address, signal)}
      commit={(_plan, query) => deleteDocument(address, query).then(() => true)}
      onDone={(_result, wrote) => {
        if (wrote) keepDraft(address, undefined);
        return { message: `Deleted ${id}.`, href: wrote ? hrefOf(kind) : undefined };
      }}
      onClose={onClose}
    >
      {({ current, impact, blocked, ...plan }) =>
        blocked ? (
          <Obstacles {...address} {...plan} />
        ) : (
          <>
            <p>
              It is at version {current?.meta.version}, by {current?.meta.updatedBy},{' '}
              <Time at={current!.meta.updatedAt} />. Requests that name this {kind} will fail. Its versions stay, and
              the audit log leads back to them.
            </p>
            {keyOf(address) in drafts.get() && (
              <Notice tone="warning">Your unsaved edit of it is discarded too.</Notice>
            )}
            {impact && <Impact impact={impact} />}
          </>
        )
      }
    </WriteDialog>
  );
}

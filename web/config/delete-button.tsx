import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { bodyOf, deleteDocument, dryRun, type Address, type ListedKind, type Stored } from '../api/documents';
import { go, hrefOf } from '../state/route';
import { useQuery } from '../state/use-query';
import { Dialog } from '../ui/dialog';
import { Waiting } from '../ui/states';
import { announce } from '../ui/toast';
import { keepDraft } from './drafts';
import { Impact } from './impact';

interface Props {
  readonly address: Address & { kind: ListedKind };
  readonly stored: Stored;
}

/** A dry run cannot delete one tag, but disabling it does the same to every app. */
function TagImpact({ stored }: { stored: Stored }): JSX.Element {
  const plan = useQuery('', (signal) => dryRun('tag', { ...bodyOf(stored), disabled: true }, signal));
  return plan.data ? <Impact impact={plan.data.impact} /> : <Waiting query={plan} />;
}

export function DeleteButton({ address, stored }: Props): JSX.Element {
  const [asking, setAsking] = useState(false);
  const { kind, id } = address;
  const remove = async (): Promise<void> => {
    await deleteDocument(address, stored);
    keepDraft(address, undefined);
    announce(`Deleted ${id}.`);
    go(hrefOf(kind));
  };
  return (
    <>
      <button type="button" class="danger" onClick={() => setAsking(true)}>
        Delete…
      </button>
      {asking && (
        <Dialog
          title={`Delete ${id}?`}
          action={`Delete the ${kind}`}
          danger
          onConfirm={remove}
          onClose={() => setAsking(false)}
        >
          <p>Requests that name this {kind} will fail. Its versions stay, and the audit log leads back to them.</p>
          {kind === 'tag' && <TagImpact stored={stored} />}
        </Dialog>
      )}
    </>
  );
}

import type { JSX } from 'preact';
import { readRevision } from '../api/client';
import { keyOf, readDocument, removeLabel, type Address } from '../api/documents';
import { Notice } from '../ui/states';
import type { Plan } from '../write/use-write';
import { WriteDialog } from '../write/write-dialog';
import { Moves, type Move } from './moves';

type Removal = Plan<true> & { move?: Move };

async function planRemoval(address: Address, label: string, signal?: AbortSignal): Promise<Removal> {
  const revision = await readRevision(signal);
  const meta = (await readDocument(address, signal))?.meta;
  // That would also end the rollout for its other documents, which are not shown here.
  if (Object.hasOwn(meta?.rollouts ?? {}, label)) return { blocked: true };
  if (!meta || !Object.hasOwn(meta.labels, label)) return { done: true };
  const newest = address.kind === 'prompt' ? undefined : meta.version;
  return { revision, move: { ...address, from: meta.labels[label] as number, to: 0, newest } };
}

export function RemoveLabelDialog(props: { address: Address; label: string; onClose: () => void }): JSX.Element {
  const { address, label, onClose } = props;
  return (
    <WriteDialog<Removal, true>
      title={`Remove ${label}?`}
      action="Remove the label"
      danger
      subject={`remove ${label} from ${keyOf(address)}`}
      rehearse={(signal) => planRemoval(address, label, signal)}
      commit={(_plan, query) => removeLabel(address, label, query).then(() => true)}
      onDone={() => ({ message: `Removed ${label}.` })}
      onClose={onClose}
    >
      {({ move }) =>
        move ? (
          <>
            <p>
              {move.newest
                ? `Requests for ${label} will get this ${move.kind}'s newest version, and each later edit at once.`
                : `Requests for this prompt at ${label} will fail.`}
            </p>
            <Moves moves={[move]} opened />
          </>
        ) : (
          <Notice tone="error">A rollout of this document has begun. Finish or end that first, under Releases.</Notice>
        )
      }
    </WriteDialog>
  );
}

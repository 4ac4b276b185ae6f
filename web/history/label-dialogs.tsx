import type { JSX } from 'preact';
import { api, written } from '../api/client';
import { bodyOf, findVersions } from '../api/documents';
import { useQuery } from '../state/use-query';
import { Dialog } from '../ui/dialog';
import { DocumentDiff } from '../ui/diff';
import { Waiting } from '../ui/states';
import { announce } from '../ui/toast';

const PATH = '/v1/prompts/{name}/labels/{label}';

interface Props {
  readonly name: string;
  readonly label: string;
  readonly onClose: () => void;
}

export function MoveLabel({ name, label, from, to, onClose }: Props & { from?: number; to: number }): JSX.Element {
  const found = useQuery(`${from}`, (signal) =>
    findVersions({ kind: 'prompt', id: name }, from ? [to, from] : [to], signal),
  );
  const [after, before] = found.data?.map((stored) => stored && bodyOf(stored)) ?? [];
  const move = async (): Promise<void> => {
    await written(api.PUT(PATH, { params: { path: { name, label } }, body: { version: to, from: from ?? 0 } }));
    announce(`${label} points to version ${to}.`);
  };
  return (
    <Dialog
      title={from ? `Move ${label} from version ${from} to ${to}?` : `Set ${label} on version ${to}?`}
      action={from ? 'Move the label' : 'Set the label'}
      onConfirm={move}
      onClose={onClose}
    >
      <p>Requests that name this label get version {to} at once.</p>
      {found.data ? <DocumentDiff before={before} after={after} /> : <Waiting query={found} />}
    </Dialog>
  );
}

export function RemoveLabel({ name, label, onClose }: Props): JSX.Element {
  const remove = async (): Promise<void> => {
    await written(api.DELETE(PATH, { params: { path: { name, label } } }));
    announce(`Removed ${label}.`);
  };
  return (
    <Dialog title={`Remove ${label}?`} action="Remove the label" danger onConfirm={remove} onClose={onClose}>
      <p>Requests that name this label will fail.</p>
    </Dialog>
  );
}

import type { JSX } from 'preact';
import { issueKey, listKeys, revokeKey } from '../api/keys';
import type { Schemas } from '../api/types';
import { Notice } from '../ui/states';
import { Time } from '../ui/time';
import type { Plan } from '../write/use-write';
import { WriteDialog } from '../write/write-dialog';

export const ROLES: Record<Schemas['Role'], string> = {
  compile: 'compile, lint and verify. It is the one for a chat backend',
  viewer: 'read everything but keys, and make dry runs',
  editor: 'read everything but keys, and write drafts',
  admin: 'do everything',
};

interface IssueProps {
  readonly request: Schemas['KeyRequest'];
  readonly onIssued: (key: Schemas['IssuedKey']) => void;
  readonly onClose: () => void;
}

export function IssueDialog({ request, onIssued, onClose }: IssueProps): JSX.Element {
  return (
    <WriteDialog<Plan<Schemas['IssuedKey']> & { namesakes: Schemas['Key'][] }, Schemas['IssuedKey']>
      title={`Make the key "${request.name}"?`}
      action="Make the key"
      subject="new key"
      rehearse={async (signal) => ({ namesakes: (await listKeys(signal)).filter(({ name }) => name === request.name) })}
      commit={(_plan, { note }) => issueKey(request, note)}
      onDone={(issued) => {
        onIssued(issued);
        return { message: `Made the key "${issued.name}".` };
      }}
      onClose={onClose}
    >
      {({ namesakes }) => (
        <>
          <p>
            With the role {request.role}, it can {ROLES[request.role]}.
          </p>
          {namesakes.map(({ id, createdBy, createdAt }) => (
            <Notice key={id} tone="warning">
              <p>
                {createdBy} made a key of this name on <Time at={createdAt} />, with the id {id}. It stays valid. If its
                secret never reached you, revoke it.
              </p>
            </Notice>
          ))}
        </>
      )}
    </WriteDialog>
  );
}

export function RevokeDialog(props: { revoked: Schemas['Key']; isOwn: boolean; onClose: () => void }): JSX.Element {
  const { id, name } = props.revoked;
  return (
    <WriteDialog<Plan<true>, true>
      title={`Revoke the key "${name}"?`}
      action="Revoke the key"
      danger
      subject={`revoke ${id}`}
      rehearse={async (signal) => ((await listKeys(signal)).some((key) => key.id === id) ? {} : { done: true })}
      commit={(_plan, { note }) => revokeKey(id, note).then(() => true)}
      onDone={() => ({ message: `Revoked the key "${name}".` })}
      onClose={props.onClose}
    >
      {() => (
        <>
          <p>Every request with the key {id} is refused at once. This cannot be undone.</p>
          {props.isOwn && <Notice tone="warning">You are signed in with this key, and will be signed out.</Notice>}
        </>
      )}
    </WriteDialog>
  );
}

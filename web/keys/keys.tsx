import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { listKeys } from '../api/keys';
import type { Schemas } from '../api/types';
import { createStore } from '../state/store';
import { useQuery } from '../state/use-query';
import { Card } from '../ui/card';
import { CopyButton } from '../ui/copy-button';
import { SelectField, TextField, type Options } from '../ui/fields';
import { Some } from '../ui/some';
import { Notice, Waiting } from '../ui/states';
import { Time } from '../ui/time';
import { IssueDialog, RevokeDialog, ROLES } from './key-dialogs';

const ROLE_OPTIONS: Options<Schemas['Role']> = Object.keys(ROLES).map((role) => [role as Schemas['Role'], role]);

/** Only in memory, but beyond this screen: a secret is told once, also to a user who has gone back meanwhile. */
const secrets = createStore<readonly (Schemas['IssuedKey'] & { toldTo?: string })[]>([]);

addEventListener('beforeunload', (event) => {
  if (secrets.get().length > 0) event.preventDefault();
});

function Secret({ issued }: { issued: Schemas['IssuedKey'] }): JSX.Element {
  return (
    <Notice tone="ok" title={`The key "${issued.name}"`}>
      <p>Copy it now. The server keeps only its hash, and cannot show it again.</p>
      <pre class="listing">{issued.key}</pre>
      <p class="row">
        <CopyButton label="Copy the key" text={issued.key} />
        <button type="button" onClick={() => secrets.set(secrets.get().filter((each) => each !== issued))}>
          Hide it for good
        </button>
      </p>
    </Notice>
  );
}

export function Keys({ caller }: { caller: Schemas['Caller'] }): JSX.Element {
  const keys = useQuery('', listKeys);
  const [request, setRequest] = useState<Schemas['KeyRequest']>({ name: '', role: 'compile' });
  const [issuing, setIssuing] = useState<Schemas['KeyRequest']>();
  const [revoking, setRevoking] = useState<Schemas['Key']>();
  const told = secrets.use().filter(({ toldTo }) => toldTo === caller.keyId);

  const ask = (event: Event): void => {
    event.preventDefault();
    setIssuing({ ...request, name: request.name.trim() });
  };
  const keep = (issued: Schemas['IssuedKey']): void => {
    secrets.set([...secrets.get(), { ...issued, toldTo: caller.keyId }]);
    setRequest({ ...request, name: '' });
  };
  const row = (key: Schemas['Key']): JSX.Element => (
    <li key={key.id} class="standing">
      <div>
        <strong>{key.name}</strong> <span class="badge">{key.role}</span>{' '}
        {key.id === caller.keyId && <span class="badge accent">Yours</span>}
        <p class="hint">
          {key.id}, made by {key.createdBy}, <Time at={key.createdAt} />
        </p>
      </div>
      <button type="button" class="danger" aria-label={`Revoke ${key.name}`} onClick={() => setRevoking(key)}>
        Revoke…
      </button>
    </li>
  );
  return (
    <article class="document">
      <header>
        <h1>Keys</h1>
        <p class="muted">The server's own admin key is a setting, and is not among these.</p>
      </header>
      {told.map((issued) => (
        <Secret key={issued.id} issued={issued} />
      ))}
      <Card title="New key">
        <form class="stack" onSubmit={ask}>
          <div class="columns">
            <TextField
              label="Name"
              hint="It shows in the audit log and the request log."
              value={request.name}
              onChange={(name = '') => setRequest({ ...request, name })}
            />
            <SelectField
              label="Role"
              hint={`It can ${ROLES[request.role]}.`}
              options={ROLE_OPTIONS}
              value={request.role}
              onChange={(role) => setRequest({ ...request, role })}
            />
          </div>
          <p>
            <button disabled={request.name.trim() === ''}>Make a key…</button>
          </p>
        </form>
      </Card>
      <Card title="Valid keys">
        {!keys.data && <Waiting query={keys} />}
        {keys.data?.length === 0 && <p class="muted">There are none yet.</p>}
        {!!keys.data?.length && (
          <ul>
            <Some items={keys.data.toSorted((a, b) => a.name.localeCompare(b.name))} first={100}>
              {row}
            </Some>
          </ul>
        )}
      </Card>
      {issuing && <IssueDialog request={issuing} onIssued={keep} onClose={() => setIssuing(undefined)} />}
      {revoking && (
        <RevokeDialog revoked={revoking} isOwn={revoking.id === caller.keyId} onClose={() => setRevoking(undefined)} />
      )}
    </article>
  );
}

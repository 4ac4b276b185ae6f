import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import logo from '../logo.svg';
import { discardWork, unsavedWork } from '../state/kept';
import { signIn } from '../state/session';
import { useAction } from '../state/use-action';
import { Fold } from '../ui/fold';
import { readable } from '../ui/diff';
import { Notice } from '../ui/states';

export function SignIn({ reason }: { reason?: string }): JSX.Element {
  const [key, setKey] = useState('');
  const { busy, run } = useAction();
  const [work, setWork] = useState(unsavedWork);
  const discard = (): void => {
    discardWork();
    setWork(undefined);
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    run(() => signIn(key.trim()));
  };
  return (
    <main class="sign-in">
      <form class="card stack" onSubmit={submit}>
        <h1 class="brand">
          <img src={logo} alt="" width={32} height={32} /> promptc
        </h1>
        <p class="muted">See the prompt that the model gets.</p>
        <label class="field">
          <span>API key</span>
          <input
            type="password"
            required
            autofocus
            value={key}
            onInput={(event) => setKey(event.currentTarget.value)}
          />
        </label>
        {reason && !busy && <Notice tone="error">{reason}</Notice>}
        <button class="primary">{busy ? 'Signing in…' : 'Sign in'}</button>
        {work && (
          <Fold summary="Copy your unsaved work first: another key will not see it">
            <pre class="listing">{readable(work)}</pre>
            <button type="button" onClick={discard}>
              Discard it
            </button>
          </Fold>
        )}
        <p class="hint">
          The admin key is in <code>admin.key</code> in the server's data folder, unless <code>PROMPTC_ADMIN_KEY</code>{' '}
          sets it. A viewer's key opens the console read-only.
        </p>
      </form>
    </main>
  );
}

import { answerOf, api, problemOf } from '../api/client';
import type { Schemas } from '../api/types';
import { discardWork, openWork } from './kept';
import { amend } from './route';
import { createStore } from './store';

type Session =
  | { readonly state: 'checking' }
  | { readonly state: 'out'; readonly reason?: string }
  | { readonly state: 'in'; readonly key: string; readonly caller: Schemas['Caller'] };

/** In sessionStorage, the key survives a reload and goes with the tab. */
const STORAGE_NAME = 'promptc.key';
const UNKNOWN_KEY = 'The server does not know this key. It may be mistyped, or revoked.';

export const session = createStore<Session>({ state: 'checking' });

export function currentKey(): string | undefined {
  const now = session.get();
  return now.state === 'in' ? now.key : undefined;
}

/** An editor writes only drafts, and the server says if an edit is not one. */
export function useCanWrite(): boolean {
  const now = session.use();
  return now.state === 'in' && now.caller.role !== 'viewer';
}

export function useIsAdmin(): boolean {
  const now = session.use();
  return now.state === 'in' && now.caller.role === 'admin';
}

function refuse(reason: string): void {
  sessionStorage.removeItem(STORAGE_NAME);
  session.set({ state: 'out', reason });
}

export async function signIn(key: string): Promise<void> {
  // The browser would refuse to put any other character in a header.
  if (!/^[ -~]+$/.test(key)) return refuse(UNKNOWN_KEY);
  try {
    const caller = await answerOf(api.GET('/v1/me', { headers: { authorization: `Bearer ${key}` } }));
    sessionStorage.setItem(STORAGE_NAME, key);
    openWork(caller.keyId ?? caller.name);
    session.set({ state: 'in', key, caller });
  } catch (error) {
    const code = problemOf(error)?.code;
    if (code === 'unauthorized') refuse(UNKNOWN_KEY);
    else if (code === 'forbidden')
      refuse('This key can only compile. The console needs a viewer, editor or admin key.');
    else session.set({ state: 'out', reason: (error as Error).message });
  }
}

/** The reload also clears all that was read. */
export function signOut(): void {
  discardWork();
  sessionStorage.removeItem(STORAGE_NAME);
  location.reload();
}

/** The key of a sign-in link. It leaves the address bar, and the tab's history, at once. */
function takeLinkKey(): string | null {
  const key = new URLSearchParams(location.hash.slice(1)).get('key');
  if (key !== null) amend(location.pathname + location.search);
  return key;
}

export function startSession(): void {
  api.use({
    onRequest({ request }) {
      const key = currentKey();
      if (key && !request.headers.has('authorization')) request.headers.set('authorization', `Bearer ${key}`);
    },
    onResponse({ request, response }) {
      const isOwn = request.headers.get('authorization') === `Bearer ${currentKey()}`;
      if (response.status === 401 && isOwn) refuse('Your key is no longer accepted. Sign in with another.');
    },
  });
  // A link that is opened in a tab which already shows the console does not load the page again.
  addEventListener('hashchange', () => {
    const key = takeLinkKey();
    if (key) void signIn(key);
  });
  const key = takeLinkKey() ?? sessionStorage.getItem(STORAGE_NAME);
  if (key) void signIn(key);
  else session.set({ state: 'out' });
}

import type { JSX } from 'preact';
import { useEffect, useErrorBoundary } from 'preact/hooks';
import type { Schemas } from '../api/types';
import { DocumentPage } from '../config/document-page';
import { Documents } from '../config/documents';
import { AuditLog } from '../history/audit-log';
import { Keys } from '../keys/keys';
import { Playground } from '../playground/playground';
import { Releases } from '../releases/releases';
import { isCutOff, watchStore } from '../state/freshness';
import { unkept } from '../state/kept';
import { route, type Route } from '../state/route';
import { session } from '../state/session';
import { focusScreen, isFocusLost } from '../ui/focus';
import { Empty, ErrorNotice, Loading } from '../ui/states';
import { Toast } from '../ui/toast';
import { Header } from './header';
import { SignIn } from './sign-in';

export function App(): JSX.Element {
  const now = session.use();
  if (now.state === 'checking') return <Loading />;
  if (now.state === 'out') return <SignIn reason={now.reason} />;
  // Nothing that a screen holds passes to another key.
  return <Console key={now.key} caller={now.caller} />;
}

function Console({ caller }: { caller: Schemas['Caller'] }): JSX.Element {
  const place = route.use();
  const [cutOff, tooLarge] = [isCutOff.use(), unkept.use().length > 0];
  useEffect(watchStore, []);
  useEffect(() => {
    if (isFocusLost()) focusScreen();
  }, [place]);
  return (
    <>
      <Header caller={caller} section={place.section} />
      <div class="troubles" role="status">
        {cutOff && <p>The server is out of reach, so what you see may be out of date.</p>}
        {tooLarge && <p>What you typed is more than this browser keeps, and a reload would lose it.</p>}
      </div>
      <main>
        <Screen key={place.section} caller={caller} {...place} />
      </main>
      <Toast />
    </>
  );
}

function Screen({ section, id, query, caller }: Route & { caller: Schemas['Caller'] }): JSX.Element {
  const [crash, retry] = useErrorBoundary() as [Error | undefined, () => void];
  if (crash) return <ErrorNotice title="This screen failed" error={crash} retry={retry} />;
  switch (section) {
    case '':
      return <Playground />;
    case 'apps':
      return <Documents kind="app" id={id} query={query} />;
    case 'tags':
      return <Documents kind="tag" id={id} query={query} />;
    case 'prompts':
      return <Documents kind="prompt" id={id} query={query} />;
    case 'site':
      return <DocumentPage address={{ kind: 'site', id: 'site' }} query={query} />;
    case 'releases':
      return <Releases label={id} />;
    case 'audit':
      return <AuditLog query={query} />;
    case 'keys':
      return caller.role === 'admin' ? <Keys caller={caller} /> : <Empty title="Only an admin can see the keys" />;
    default:
      return (
        <Empty title="There is no such page">
          <a href="#/">Go to the playground</a>
        </Empty>
      );
  }
}

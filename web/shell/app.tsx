import type { JSX } from 'preact';
import { useErrorBoundary } from 'preact/hooks';
import { DocumentPage } from '../config/document-page';
import { Documents } from '../config/documents';
import { AuditLog } from '../history/audit-log';
import { Playground } from '../playground/playground';
import { route, type Route } from '../state/route';
import { session } from '../state/session';
import { Empty, ErrorNotice, Loading } from '../ui/states';
import { Toast } from '../ui/toast';
import { Header } from './header';
import { SignIn } from './sign-in';

export function App(): JSX.Element {
  const now = session.use();
  const place = route.use();
  if (now.state === 'checking') return <Loading />;
  if (now.state === 'out') return <SignIn reason={now.reason} />;
  return (
    <>
      <Header caller={now.caller} section={place.section} />
      <main>
        <Screen key={place.section} {...place} />
      </main>
      <Toast />
    </>
  );
}

function Screen({ section, id, query }: Route): JSX.Element {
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
    case 'audit':
      return <AuditLog />;
    default:
      return (
        <Empty title="There is no such page">
          <a href="#/">Go to the playground</a>
        </Empty>
      );
  }
}

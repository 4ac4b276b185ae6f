import type { JSX } from 'preact';
import type { ListedKind } from '../api/documents';
import { useCanWrite } from '../state/session';
import { Empty } from '../ui/states';
import { DocumentEditor } from './document-editor';
import { DocumentList } from './document-list';
import { DocumentPage } from './document-page';

const ABOUT = {
  app: 'An app chooses the blocks and tags that its prompts get.',
  tag: 'A tag is a UI element that the model may write in its reply, with the instructions that teach it.',
  prompt: 'A stored prompt has versions and labels, and a request names it in place of its text.',
};

export function Documents(props: { kind: ListedKind; id: string; query: URLSearchParams }): JSX.Element {
  const { kind, id, query } = props;
  const canWrite = useCanWrite();
  const detail = (): JSX.Element => {
    if (id) return <DocumentPage key={id} address={{ kind, id }} query={query} />;
    if (!canWrite || !query.has('new')) return <Empty title={`No ${kind} is open`}>{ABOUT[kind]}</Empty>;
    return (
      <article class="document">
        <h1>New {kind}</h1>
        <DocumentEditor address={{ kind, id }} stored={null} />
      </article>
    );
  };
  return (
    <div class="documents">
      <DocumentList kind={kind} openId={id} />
      {detail()}
    </div>
  );
}

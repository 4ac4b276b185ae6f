import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { idOf, keyOf, listDocuments, titleOf, type ListedKind } from '../api/documents';
import { hrefOf } from '../state/route';
import { useCanWrite } from '../state/session';
import { usePages } from '../state/use-pages';
import { Empty, LoadMore, Waiting } from '../ui/states';
import { drafts } from './drafts';

export function DocumentList({ kind, openId }: { kind: ListedKind; openId: string }): JSX.Element {
  const [q, setQ] = useState('');
  const pages = usePages(q, (cursor, signal) => listDocuments(kind, { q, cursor, limit: 50 }, signal), { typed: true });
  const unsaved = drafts.use();
  const canWrite = useCanWrite();
  return (
    <aside class="document-list">
      <div class="row">
        <input
          type="search"
          aria-label={`Search ${kind}s`}
          placeholder={`Search ${kind}s`}
          value={q}
          onInput={(event) => setQ(event.currentTarget.value)}
        />
        {canWrite && (
          <a class="button" href={hrefOf(kind, '', 'new')}>
            New {kind}
            {keyOf({ kind, id: '' }) in unsaved && <span class="dot" title="Unsaved" />}
          </a>
        )}
      </div>
      <nav aria-label={`All ${kind}s`} aria-busy={pages.pending}>
        {!pages.data && <Waiting query={pages} />}
        {pages.data?.length === 0 && <Empty title={q ? `No ${kind} matches` : `There are no ${kind}s yet`} />}
        {pages.data?.map((document) => {
          const id = idOf(kind, document);
          return (
            <a key={id} class="item" href={hrefOf(kind, id)} aria-current={id === openId}>
              <span class="row between">
                <strong>{id}</strong>
                {canWrite && keyOf({ kind, id }) in unsaved && <span class="badge">Unsaved</span>}
              </span>
              <span class="muted">{titleOf(document)}</span>
            </a>
          );
        })}
        <LoadMore pages={pages} />
      </nav>
    </aside>
  );
}

import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { keyOf, type Address } from '../api/documents';
import { Versions } from '../history/versions';
import { go, hrefOf } from '../state/route';
import { useCanWrite, useIsAdmin } from '../state/session';
import { useDocument } from '../state/use-document';
import { Empty, Waiting } from '../ui/states';
import { Tabs } from '../ui/tabs';
import { Written } from '../ui/time';
import { DeleteDialog } from './delete-dialog';
import { DocumentEditor } from './document-editor';
import { drafts } from './drafts';

const TABS = { settings: 'Settings', history: 'History' };

export function DocumentPage({ address, query }: { address: Address; query: URLSearchParams }): JSX.Element {
  const { kind, id } = address;
  const read = useDocument(address);
  const stored = read.data;
  const [deleting, setDeleting] = useState(false);
  const [canWrite, isAdmin] = [useCanWrite(), useIsAdmin()];
  const hasDraft = keyOf(address) in drafts.use() && canWrite;
  const tab = query.has('history') ? 'history' : 'settings';

  const content = (): JSX.Element => {
    if (stored === undefined) return <Waiting query={read} />;
    if (tab === 'history')
      return <Versions address={address} exists={!!stored} version={Number(query.get('history'))} />;
    if (stored || hasDraft) return <DocumentEditor address={address} stored={stored} />;
    return <Empty title={`There is no ${kind} "${id}"`}>If it was deleted, its history can restore it.</Empty>;
  };

  return (
    <article class="document">
      <header class="row between">
        <div>
          <h1>{kind === 'site' ? 'Site' : id}</h1>
          <p class="muted">
            {stored && (
              <>
                Version {stored.meta.version} by <Written meta={stored.meta} />
              </>
            )}
          </p>
        </div>
        <div class="row">
          {stored && (kind === 'app' || kind === 'prompt') && (
            <a class="button" href={`#/?${kind}=${id}`}>
              Open in the playground
            </a>
          )}
          {stored && (kind === 'prompt' ? canWrite : isAdmin && kind !== 'site') && (
            <button type="button" class="danger" onClick={() => setDeleting(true)}>
              Delete…
            </button>
          )}
        </div>
      </header>
      <Tabs
        label="Views of the document"
        tabs={TABS}
        selected={tab}
        onSelect={(name) => go(hrefOf(kind, id, name === 'history' ? name : ''))}
      >
        {content()}
      </Tabs>
      {deleting && kind !== 'site' && <DeleteDialog address={{ kind, id }} onClose={() => setDeleting(false)} />}
    </article>
  );
}

import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { readDocument, type Address, type Stored } from '../api/documents';
import { Versions } from '../history/versions';
import { go, hrefOf } from '../state/route';
import { useCanWrite } from '../state/session';
import { useQuery } from '../state/use-query';
import { Empty, ErrorNotice, Loading } from '../ui/states';
import { Tabs } from '../ui/tabs';
import { Time } from '../ui/time';
import { DeleteButton } from './delete-button';
import { DocumentEditor } from './document-editor';
import { draftKey, drafts } from './drafts';

const TABS = { settings: 'Settings', history: 'History' };

export function DocumentPage({ address, query }: { address: Address; query: URLSearchParams }): JSX.Element {
  const { kind, id } = address;
  const read = useQuery(id, (signal) => readDocument(address, signal));
  // What a save answered is newer than what was read, until that has been read again.
  const [saved, setSaved] = useState<Stored>();
  const stored = (read.data && saved && saved.meta.version > read.data.meta.version ? saved : read.data) ?? undefined;
  const hasDraft = drafts.use().has(draftKey(address));
  const canWrite = useCanWrite();
  const tab = query.has('history') ? 'history' : 'settings';

  const content = (): JSX.Element | false => {
    if (read.data === undefined) return !read.error && <Loading />;
    if (tab === 'settings' && (stored || hasDraft)) {
      return <DocumentEditor address={address} stored={stored} onSaved={setSaved} />;
    }
    if (tab === 'history')
      return <Versions address={address} current={stored} version={Number(query.get('history'))} />;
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
                Version {stored.meta.version} by {stored.meta.updatedBy}, <Time at={stored.meta.updatedAt} />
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
          {stored && canWrite && kind !== 'site' && <DeleteButton address={{ kind, id }} stored={stored} />}
        </div>
      </header>
      {read.error && <ErrorNotice error={read.error} retry={read.retry} />}
      <Tabs
        label="Views of the document"
        tabs={TABS}
        selected={tab}
        onSelect={(name) => go(hrefOf(kind, id, name === 'history' ? name : ''))}
      >
        {content()}
      </Tabs>
    </article>
  );
}

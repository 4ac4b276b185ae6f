import { keyOf, readDocument, type Address, type Stored } from '../api/documents';
import { refresh } from './freshness';
import { createStore } from './store';
import { useQuery, type Query } from './use-query';

const lastWritten = createStore<{ key: string; stored: Stored } | undefined>(undefined);

/** What a write answered is newer than what was read, until that has been read again. */
export function wrote(address: Address, stored: Stored): void {
  lastWritten.set({ key: keyOf(address), stored });
  refresh();
}

/** The newest version. Null if the document does not exist now, and undefined until that is known. */
export function useDocument(address: Address | undefined): Query<Stored | null> {
  const key = address && keyOf(address);
  const written = lastWritten.use();
  const query = useQuery(key, async (signal) => ({
    after: lastWritten.get(),
    stored: await readDocument(address!, signal),
  }));
  const read = query.pending ? undefined : query.data;
  const isBehind = written && written.key === key && read && read.after !== written;
  return { ...query, data: isBehind ? written.stored : read?.stored };
}

import { useState } from 'preact/hooks';
import { readPages } from '../api/client';
import type { Page } from '../api/types';
import { useQuery, type Query, type QueryOptions } from './use-query';

export interface Pages<Item> extends Query<Item[]> {
  /** Undefined after the last page. */
  readonly more?: () => void;
}

/** A list that loads its first page, and the next ones on demand. All are read anew each time, so they agree. */
export function usePages<Item>(
  key: string,
  load: (cursor: string | undefined, signal: AbortSignal) => Promise<Page<Item>>,
  options?: QueryOptions,
): Pages<Item> {
  const [wanted, setWanted] = useState({ key, pages: 1 });
  const pages = wanted.key === key ? wanted.pages : 1;
  const query = useQuery(`${pages} ${key}`, (signal) => readPages((cursor) => load(cursor, signal), pages), options);
  const more = (): void => setWanted({ key, pages: query.pending ? pages : pages + 1 });
  return { ...query, data: query.data?.items, more: query.data?.nextCursor ? more : undefined };
}

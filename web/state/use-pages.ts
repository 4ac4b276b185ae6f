import { useState } from 'preact/hooks';
import type { Page } from '../api/types';
import { useAction, type Action } from './use-action';
import { useQuery, type Query } from './use-query';

export interface Pages<Item> extends Query<Item[]> {
  /** Undefined after the last page. */
  readonly more?: Omit<Action, 'run'> & { readonly load: () => void };
}

/** A list that loads its first page, and the next ones on demand. */
export function usePages<Item>(
  key: string,
  load: (cursor: string | undefined, signal?: AbortSignal) => Promise<Page<Item>>,
  delayMs = 0,
): Pages<Item> {
  const first = useQuery(key, (signal) => load(undefined, signal), delayMs);
  const [grown, setGrown] = useState<Page<Item> & { from: unknown }>();
  const action = useAction();
  const page = grown && grown.from === first.data ? grown : first.data;
  if (!page?.nextCursor || first.pending) return { ...first, data: page?.items };

  const grow = async (): Promise<void> => {
    const { items, nextCursor } = await load(page.nextCursor);
    setGrown({ from: first.data, items: [...page.items, ...items], nextCursor });
  };
  return { ...first, data: page.items, more: { ...action, load: () => action.run(grow) } };
}

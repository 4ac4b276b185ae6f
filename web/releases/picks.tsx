import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { keyOf, type Address } from '../api/documents';
import { keptStore } from '../state/kept';
import { Card } from '../ui/card';
import { DocumentLink } from '../ui/document-link';
import { Some } from '../ui/some';

/** The version is fixed when a document is picked, so a later save is not released unseen. */
export type Picked = Address & { readonly version: number };

export interface Picks {
  readonly all: ReadonlyMap<string, Picked>;
  readonly add: (documents: readonly Picked[]) => void;
  readonly remove: (address: Address) => void;
  readonly clear: () => void;
}

/** They outlive a visit to a document, which is how one reads what it changes. */
const picked = keptStore<{ label: string; documents: readonly Picked[] }>('picks', { label: '', documents: [] });

export function usePicks(label: string): Picks {
  const read = (): Map<string, Picked> => {
    const now = picked.get();
    return new Map(now.label === label ? now.documents.map((each) => [keyOf(each), each]) : []);
  };
  const change = (edit: (all: Map<string, Picked>) => unknown): void => {
    const all = read();
    edit(all);
    picked.set({ label, documents: [...all.values()] });
  };
  return {
    all: useMemo(read, [label, picked.use()]),
    add: (documents) => change((all) => documents.forEach((each) => all.set(keyOf(each), each))),
    remove: (address) => change((all) => all.delete(keyOf(address))),
    clear: () => change((all) => all.clear()),
  };
}

/** All of them, also those that a search hides, or that someone has released or deleted since. */
export function PickedList({ picks }: { picks: Picks }): JSX.Element {
  return (
    <Card title="Picked">
      <ol class="chips">
        <Some items={[...picks.all.values()]}>
          {({ kind, id, version }) => (
            <li key={keyOf({ kind, id })}>
              <DocumentLink kind={kind} id={id} query={`history=${version}`} /> version {version}
              <button type="button" aria-label={`Leave out ${kind} ${id}`} onClick={() => picks.remove({ kind, id })}>
                ×
              </button>
            </li>
          )}
        </Some>
      </ol>
    </Card>
  );
}

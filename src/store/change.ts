import type { HistoryEntry, Kind } from '../../schemas/bundle.js';
import type { App, Prompt, Site, Tag, VersionChoice } from '../../schemas/documents.js';
import type { KeyRecord } from '../../schemas/keys.js';
import { heapBytes } from '../capacity/memory.js';
import type { PromptVersion } from '../compiler/configuration.js';

export interface Bodies {
  site: Site;
  tag: Tag;
  app: App;
  prompt: Prompt;
  label: VersionChoice;
  key: KeyRecord;
}

type EntryFields = Omit<HistoryEntry, 'body'>;

/** Who made a change. */
export type Author = Pick<EntryFields, 'by' | 'keyId'>;

/** One row of the history. The migrations say what each field is for. */
export interface Change<K extends Kind = Kind> extends EntryFields {
  readonly seq: number;
  readonly stamp: string;
  readonly kind: K;
  readonly body: Bodies[K] | null;
  /** For a label: the version that it points to, so that a compile by label needs no query. */
  readonly target?: PromptVersion;
  /** A guess at the memory that it keeps in use. */
  readonly bytes: number;
}

/** A change that left its document in being. */
export type Version<K extends Kind = Kind> = Change<K> & { readonly body: Bodies[K] };

export function isVersion<K extends Kind>(change: Change<K> | undefined): change is Version<K> {
  return change?.body != null;
}

export function weighed(change: Omit<Change, 'bytes'>): Change {
  const { kind, body, target } = change;
  // A tag that is in use also keeps its entry's text, and that text's JSON.
  return { ...change, bytes: 500 + heapBytes(body) * (kind === 'tag' ? 3 : 1) + heapBytes(target?.body) };
}

/** What the audit log and an exported history both say of a change. */
export function entryFieldsOf(change: EntryFields): EntryFields {
  const { revision, kind, id, action, version, at, by, keyId, restoredFrom } = change;
  return { revision, kind, id, action, version, at, by, keyId, restoredFrom };
}

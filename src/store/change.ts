import type { HistoryEntry, Kind } from '../../schemas/bundle.js';
import type { App, DocumentKind, Prompt, Site, Tag } from '../../schemas/documents.js';
import type { KeyRecord } from '../../schemas/keys.js';
import type { LabelRecord } from '../../schemas/releases.js';
import { heapBytes } from '../capacity/memory.js';

export interface Bodies {
  site: Site;
  tag: Tag;
  app: App;
  prompt: Prompt;
  label: LabelRecord;
  key: KeyRecord;
}

type EntryFields = Omit<HistoryEntry, 'body'>;

/** Who made a change, and why. */
export type Author = Pick<EntryFields, 'by' | 'keyId' | 'note'>;

export interface DocumentVersion<K extends DocumentKind = DocumentKind> {
  readonly body: Bodies[K];
  readonly version: number;
  readonly revision: number;
}

/** One row of the history. The migrations say what each field is for. */
export interface Change<K extends Kind = Kind> extends EntryFields {
  readonly seq: number;
  readonly stamp: string;
  readonly kind: K;
  readonly body: Bodies[K] | null;
  /** For a label: the version that it points to, so that a compile by label needs no query. */
  readonly target?: DocumentVersion;
  /** For a label in mid-rollout: the version that a share of its callers get. */
  readonly candidate?: DocumentVersion;
  /** A guess at the memory that it keeps in use. */
  readonly bytes: number;
}

/** A change that left its document in being. */
export type Version<K extends Kind = Kind> = Change<K> & { readonly body: Bodies[K] };

export function isVersion<K extends Kind>(change: Change<K> | undefined): change is Version<K> {
  return change?.body != null;
}

export function weighed(change: Omit<Change, 'bytes'>): Change {
  const { kind, id, body, target, candidate, note } = change;
  // A tag that is in use also keeps its entry's text, and that text's JSON.
  const copies = kind === 'tag' || id.startsWith('tag:') ? 3 : 1;
  const bodies = heapBytes(body) + heapBytes(target?.body) + heapBytes(candidate?.body);
  // In Node 20, a spread would give each change a shape of its own.
  return Object.assign({}, change, { bytes: 500 + heapBytes(note) + bodies * copies });
}

/** What the audit log and an exported history both say of a change. */
export function entryFieldsOf(change: EntryFields): EntryFields {
  const { revision, kind, id, action, version, at, by, keyId, restoredFrom, note, forced } = change;
  return { revision, kind, id, action, version, at, by, keyId, restoredFrom, note, forced };
}

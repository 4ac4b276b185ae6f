import type { AuditEntry, Kind } from '../../schemas/bundle.js';
import type { App, Prompt, Site, Tag, VersionChoice } from '../../schemas/documents.js';
import type { KeyRecord } from '../../schemas/keys.js';
import type { PromptVersion } from '../compiler/configuration.js';

export interface Bodies {
  site: Site;
  tag: Tag;
  app: App;
  prompt: Prompt;
  label: VersionChoice;
  key: KeyRecord;
}

/** One row of the history. The migration says what each field is for. */
export interface Change<K extends Kind = Kind> extends AuditEntry {
  readonly seq: number;
  readonly stamp: string;
  readonly kind: K;
  readonly body: Bodies[K] | null;
  /** For a label: the version that it points to, so that a compile by label needs no query. */
  readonly target?: PromptVersion;
}

/** A change that left its document in being. */
export type Version<K extends Kind = Kind> = Change<K> & { readonly body: Bodies[K] };

export function isVersion<K extends Kind>(change: Change<K> | undefined): change is Version<K> {
  return change?.body != null;
}

export function auditEntryOf({ revision, kind, id, action, version, at, by }: AuditEntry): AuditEntry {
  return { revision, kind, id, action, version, at, by };
}

import type { App, DocumentKind, DocumentRef, Prompt, Tag } from '../../../schemas/documents.js';
import { tagId } from '../../../schemas/features.js';
import { Problem } from '../../problem.js';
import { quote } from '../../quote.js';
import type { Bodies, Version } from '../../store/change.js';
import type { VersionRef } from '../../store/change-log.js';
import { SITE_ID, type Snapshot } from './snapshot.js';

/** The id that a document's own fields give it. */
export function idOf(kind: DocumentKind, fields: object): string {
  switch (kind) {
    case 'site':
      return SITE_ID;
    case 'tag':
      return tagId(fields as Tag);
    case 'app':
      return (fields as App).chatAppId;
    case 'prompt':
      return (fields as Prompt).name;
  }
}

/** Tells documents apart in a set or a map. */
export function keyOf({ kind, id }: { readonly kind: string; readonly id: string }): string {
  return `${kind} ${id}`;
}

export function versionKey(ref: Pick<Version, 'kind' | 'id' | 'version'>): string {
  return `${keyOf(ref)} ${ref.version}`;
}

/** For a message. */
export function describeDocument({ kind, id }: DocumentRef): string {
  return kind === 'site' ? 'site' : `${kind} "${id}"`;
}

export function notFound(kind: string, id: string): Problem {
  const fix = kind === 'site' ? `Its id is "${SITE_ID}".` : `GET /v1/${kind}s lists the ones that exist.`;
  return new Problem('not_found', `There is no ${kind} ${quote(id)}. ${fix}`);
}

export function noSuchVersion(ref: VersionRef): Problem {
  const detail = `The ${describeDocument(ref)} has no version ${ref.version}. List its versions to see which it has.`;
  return new Problem('not_found', detail);
}

export function existing<K extends DocumentKind>(snapshot: Snapshot, kind: K, id: string): Version<K> {
  const version = snapshot.get(kind, id);
  if (!version) throw notFound(kind, id);
  return version;
}

export function withoutMeta<Body extends object>({
  meta: _meta,
  ...body
}: Body & { meta?: unknown }): Bodies[DocumentKind] {
  return body as Bodies[DocumentKind];
}

import { Id } from '../schemas/common.js';
import { DocumentKind, type DocumentRef } from '../schemas/documents.js';
import { SITE_ID } from '../src/catalog/read/snapshot.js';
import { quote } from '../src/quote.js';
import { usageFailure } from './failure.js';
import type { WriteOptions } from './options.js';

/** An id as a part of a URL. One such as `..` would make it another route's. */
export function urlPart(id: string): string {
  const fault = Id.safeParse(id).error?.issues[0];
  if (fault) throw usageFailure(`${quote(id)} is not an id: ${fault.message}.`);
  return id;
}

export function documentPath(kind: DocumentKind, id: string | undefined): string {
  if (kind === 'site') {
    if ((id ?? SITE_ID) !== SITE_ID) throw usageFailure('The site has no id. Leave it out.');
    return '/v1/site';
  }
  if (id === undefined) throw usageFailure(`Give the id of the ${kind}.`);
  const parts = kind === 'tag' ? id.split('/') : [id];
  if (kind === 'tag' && parts.length !== 2) throw usageFailure('Give a tag as scope/tag, such as builtin/chart.');
  return `/v1/${kind}s/${parts.map(urlPart).join('/')}`;
}

/** `support`, `tag:shop/order`, `app:shop` or `site:`, each perhaps with `@3` for a version. */
export function readDocumentName(name: string): DocumentRef & { version?: number } {
  const [, given = 'prompt', rest = '', digits] = /^(?:([^:]*):)?(.*?)(?:@(\d{1,9}))?$/s.exec(name) ?? [];
  const kind = DocumentKind.safeParse(given).data;
  if (!kind || (kind === 'prompt' && rest.includes('/'))) {
    throw usageFailure(`${quote(name)} names no document. Write NAME for a prompt, or tag:SCOPE/TAG, app:ID or site:.`);
  }
  const id = kind === 'site' ? rest || SITE_ID : rest;
  // For its checks.
  documentPath(kind, id);
  return { kind, id, version: digits === undefined ? undefined : Number(digits) };
}

export function writeDocumentName({ kind, id }: DocumentRef, version?: number): string {
  return `${kind === 'prompt' ? '' : `${kind}:`}${kind === 'site' ? '' : id}${version === undefined ? '' : `@${version}`}`;
}

export function queryOf(fields: Record<string, string | boolean | undefined>): string {
  const given = Object.entries(fields).flatMap(([name, value]) =>
    value === undefined ? [] : [[name, String(value)] as [string, string]],
  );
  return given.length === 0 ? '' : `?${new URLSearchParams(given).toString()}`;
}

export function writeQuery({ note, force }: WriteOptions): string {
  return queryOf({ note, force });
}

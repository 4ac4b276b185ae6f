import { Id } from '../schemas/common.js';
import type { DocumentKind } from '../src/catalog/read/kinds.js';
import { quote } from '../src/quote.js';
import { usageFailure } from './failure.js';

/** An id as a part of a URL. One such as `..` would make it another route's. */
export function urlPart(id: string): string {
  const fault = Id.safeParse(id).error?.issues[0];
  if (fault) throw usageFailure(`${quote(id)} is not an id: ${fault.message}.`);
  return id;
}

export function documentPath(kind: DocumentKind, id: string | undefined): string {
  if (kind === 'site') {
    if (id !== undefined) throw usageFailure('The site has no id. Leave it out.');
    return '/v1/site';
  }
  if (id === undefined) throw usageFailure(`Give the id of the ${kind}.`);
  const parts = kind === 'tag' ? id.split('/') : [id];
  if (kind === 'tag' && parts.length !== 2) throw usageFailure('Give a tag as scope/tag, such as builtin/chart.');
  return `/v1/${kind}s/${parts.map(urlPart).join('/')}`;
}

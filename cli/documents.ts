import type { ApplyResult, Bundle } from '../schemas/bundle.js';
import type { DocumentKind } from '../schemas/documents.js';
import { idOf, keyOf, withoutMeta } from '../src/catalog/read/kinds.js';

type Change = ApplyResult['changes'][number];

interface Listed {
  readonly list?: `${Exclude<DocumentKind, 'site'>}s`;
  /** As the bundle has it. */
  readonly document: object;
  /** As a server stores it. */
  readonly body: object;
}

/** A bundle's documents, by `keyOf`. */
export function documentsOf(bundle: Bundle): Map<string, Listed> {
  const documents = new Map<string, Listed>();
  const add = (kind: DocumentKind, document: object, list?: Listed['list']): void =>
    void documents.set(keyOf({ kind, id: idOf(kind, document) }), { list, document, body: withoutMeta(document) });
  if (bundle.site) add('site', bundle.site);
  for (const kind of ['tag', 'app', 'prompt'] as const) {
    for (const document of bundle[`${kind}s`] ?? []) add(kind, document, `${kind}s`);
  }
  return documents;
}

/** A restored history changes one document many times. This is what those changes come to. */
export function netChanges(changes: readonly Change[]): Change[] {
  const net = new Map<string, Change>();
  for (const change of changes) {
    const earlier = net.get(keyOf(change))?.action;
    if (earlier === 'create' && change.action === 'delete') net.delete(keyOf(change));
    else if (earlier === 'delete') net.set(keyOf(change), { ...change, action: 'update' });
    else if (earlier !== 'create') net.set(keyOf(change), change);
  }
  return [...net.values()];
}

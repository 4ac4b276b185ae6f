import type { Bundle } from '../../../schemas/bundle.js';
import type { App, Prompt, Tag } from '../../../schemas/documents.js';
import { tagId } from '../../../schemas/features.js';
import { LIMITS } from '../../../schemas/limits.js';
import { invalidField } from '../../problem.js';
import type { Bodies } from '../../store/change.js';
import type { DocumentKind } from '../documents.js';
import { SITE_ID, type Snapshot } from '../read/snapshot.js';
import type { Edit } from '../write/stage.js';

/** A document sits three levels down in a bundle's history, and must fit there at its deepest. */
export const BUNDLE_DEPTH = LIMITS.jsonDepth + 3;

const LISTS = { tags: 'tag', apps: 'app', prompts: 'prompt' } as const;

/** The id that a document's own fields give it. */
export function idOf(kind: DocumentKind, fields: object): string {
  if (kind === 'site') return SITE_ID;
  if (kind === 'tag') return tagId(fields as Tag);
  return kind === 'app' ? (fields as App).chatAppId : (fields as Prompt).name;
}

export function withoutMeta<Body extends object>({
  meta: _meta,
  ...body
}: Body & { meta?: unknown }): Bodies[DocumentKind] {
  return body as Bodies[DocumentKind];
}

/** With `prune`, a list that is given also deletes what it lacks. */
export function editsOf(bundle: Bundle, snapshot: Snapshot, prune: boolean): Edit[] {
  const edits: Edit[] = bundle.site
    ? [{ kind: 'site', id: SITE_ID, body: withoutMeta(bundle.site), field: ['site'] }]
    : [];
  for (const [list, kind] of Object.entries(LISTS) as [keyof typeof LISTS, DocumentKind][]) {
    const documents = bundle[list];
    if (!documents) continue;
    const ids = new Set<string>();
    documents.forEach((document, index) => {
      const id = idOf(kind, document);
      if (ids.has(id)) throw invalidField([list, index], `the ${kind} "${id}" is listed twice; keep one`);
      ids.add(id);
      edits.push({ kind, id, body: withoutMeta(document), field: [list, index] });
    });
    for (const { id } of prune ? snapshot.all(kind) : []) if (!ids.has(id)) edits.push({ kind, id, body: null });
  }
  return edits;
}

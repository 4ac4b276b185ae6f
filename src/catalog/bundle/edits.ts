import type { Bundle } from '../../../schemas/bundle.js';
import { invalidField } from '../../problem.js';
import { idOf, withoutMeta, type DocumentKind } from '../read/kinds.js';
import { SITE_ID, type Snapshot } from '../read/snapshot.js';
import type { Edit } from '../write/edit.js';

const LISTS = { tags: 'tag', apps: 'app', prompts: 'prompt' } as const;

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

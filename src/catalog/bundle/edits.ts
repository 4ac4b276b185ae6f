import type { Bundle } from '../../../schemas/bundle.js';
import type { DocumentKind } from '../../../schemas/documents.js';
import { invalidField } from '../../problem.js';
import type { Author } from '../../store/change.js';
import { existing, idOf, withoutMeta } from '../read/kinds.js';
import { SITE_ID, type Snapshot } from '../read/snapshot.js';
import type { Edit } from '../write/edit.js';
import { releaseEdits } from '../write/moves.js';
import { stage, type Staging } from '../write/stage.js';

const LISTS = { tags: 'tag', apps: 'app', prompts: 'prompt' } as const;

export interface BundleOptions {
  /** A list that is given also deletes what it lacks. */
  readonly prune?: boolean;
  /** Every document of the bundle is also released under it. */
  readonly label?: string;
}

export function stageBundle(
  before: Snapshot,
  bundle: Bundle,
  author: Author,
  { prune = false, label }: BundleOptions = {},
): Staging {
  const edits = editsOf(bundle, before, prune);
  if (label === undefined) return stage(before, edits, author);
  return stage(before, edits, author, (edited) => {
    const written = edits.filter(({ body }) => body !== null);
    return releaseEdits(
      edited,
      label,
      written.map(({ kind, id, field }) => ({ kind, id, field, to: existing(edited, kind, id) })),
    );
  });
}

type DocumentEdit = Edit & { readonly kind: DocumentKind };

function editsOf(bundle: Bundle, snapshot: Snapshot, prune: boolean): DocumentEdit[] {
  const edits: DocumentEdit[] = bundle.site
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

import type { DocumentKind } from '../../../schemas/documents.js';
import type { FeedChange } from '../../../schemas/feed.js';
import type { JsonObject } from '../../../schemas/json.js';
import { PROMPT_FIELDS } from '../../../schemas/prompt-fields.js';
import { weighed, type Change, type DocumentVersion } from '../../store/change.js';
import { parseLabelId } from '../read/pointers.js';

/** What a compile, lint or verify reads. A `compile` key gets no other field, such as a prompt's tests. */
export const COMPILED_FIELDS: Record<DocumentKind, readonly string[]> = {
  site: ['features'],
  app: ['chatAppId', 'features'],
  prompt: ['name', ...PROMPT_FIELDS],
  tag: [
    'scope',
    'tag',
    'llmInstructionsMd',
    'tagTitle',
    'shortTagEx',
    'priority',
    'contentSchema',
    'usageMode',
    'chatAppId',
    'disabled',
    'canBeGeneratedByLlm',
    'status',
  ],
};

/** Any change but a key's, without who made it, when and why. */
export function toFeed({ kind, id, action, version, revision, body, target, candidate }: Change): FeedChange {
  const fields = COMPILED_FIELDS[kind === 'label' ? parseLabelId(id).kind : (kind as DocumentKind)];
  const compiled = (whole: object): JsonObject =>
    Object.fromEntries(Object.entries(whole).filter(([field]) => fields.includes(field)));
  const pointed = (to: DocumentVersion | undefined): FeedChange['target'] =>
    to && { version: to.version, revision: to.revision, body: compiled(to.body) };
  return {
    kind: kind as FeedChange['kind'],
    id,
    action,
    version,
    revision,
    body: body ? (kind === 'label' ? body : compiled(body)) : undefined,
    target: pointed(target),
    candidate: pointed(candidate),
  };
}

/** A view reads none of the fields that the feed leaves out. */
export function fromFeed(change: FeedChange | Omit<Change, 'bytes' | 'seq' | 'stamp' | 'at' | 'by'>): Change {
  return weighed({ seq: 0, stamp: '', at: '', by: '', ...change, body: change.body ?? null } as Change);
}

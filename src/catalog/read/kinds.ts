import type { App, Prompt, Tag } from '../../../schemas/documents.js';
import { tagId } from '../../../schemas/features.js';
import type { Bodies } from '../../store/change.js';
import { SITE_ID } from './snapshot.js';

/** The kinds that users write whole. Labels and keys are records too, but have operations of their own. */
export type DocumentKind = 'site' | 'tag' | 'app' | 'prompt';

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

export function withoutMeta<Body extends object>({
  meta: _meta,
  ...body
}: Body & { meta?: unknown }): Bodies[DocumentKind] {
  return body as Bodies[DocumentKind];
}

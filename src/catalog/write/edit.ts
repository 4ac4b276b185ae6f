import type { FieldPath } from '../../problem.js';
import type { Change } from '../../store/change.js';

/** What a write wants a document to become. A null body deletes it. */
export interface Edit extends Pick<Change, 'kind' | 'id' | 'body' | 'target' | 'candidate' | 'restoredFrom'> {
  /** Where the document stands in the request's body. */
  readonly field?: FieldPath;
  /** It was stored before, perhaps by a release that refused fewer templates. Then only compiling it may fail. */
  readonly wasStored?: boolean;
}

import type { Role } from '../../../schemas/keys.js';
import type { Visit } from '../../capacity/visit.js';
import { Problem } from '../../problem.js';
import type { Author } from '../../store/change.js';

/** Who is writing, and what they take the document to be. */
export interface WriteContext extends Author {
  readonly role: Role;
  readonly visit: Visit;
  readonly force?: boolean;
  readonly ifRevision?: number;
  readonly ifMatch?: string;
  readonly ifNoneMatch?: string;
}

/** Versions go on counting after a deletion, so a document never has the same one twice. */
export function etagOf(version: number): string {
  return `"${version}"`;
}

/** What a write does depends on more than its own document, so this holds it to all that its dry run saw. */
export function checkRevision({ ifRevision }: WriteContext, revision: number): void {
  if (ifRevision === undefined || ifRevision === revision) return;
  throw new Problem(
    'version_conflict',
    `The store is at revision ${revision}, not ${ifRevision}. Make the dry run again.`,
  );
}

export function checkPreconditions(
  { ifMatch, ifNoneMatch }: WriteContext,
  current: { version: number; by: string } | undefined,
): void {
  // A proxy that compresses marks the tag as weak, and people leave off the quotes.
  const matches = (header: string): boolean =>
    current !== undefined &&
    header.split(',').some((tag) => ['*', String(current.version)].includes(tag.trim().replace(/^W\/|"/g, '')));
  if ((ifMatch === undefined || matches(ifMatch)) && (ifNoneMatch === undefined || !matches(ifNoneMatch))) return;
  const state = current ? `is now at version ${current.version}, written by "${current.by}"` : 'does not exist now';
  throw new Problem('version_conflict', `The document ${state}. Read it again, and make your change to that.`);
}

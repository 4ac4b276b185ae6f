import { Problem } from '../problem.js';

export const SQLSTATE = {
  uniqueViolation: '23505',
  readOnly: '25006',
  notAuthorized: '28000',
  wrongPassword: '28P01',
  noPrivilege: '42501',
  noColumn: '42703',
  noTable: '42P01',
  diskFull: '53100',
  outOfMemory: '53200',
  tooManyConnections: '53300',
  timedOut: '57014',
  startingUp: '57P03',
} as const;

const REFUSED_LOGIN = ["Postgres refuses promptc's login", 'Check DATABASE_URL.'] as const;
const TRY_AGAIN = 'Try again. If this was a write, it may have been stored.';

const FAILURES = new Map<string | undefined, readonly [cause: string, fix: string]>([
  [SQLSTATE.readOnly, ['Postgres is read-only', 'DATABASE_URL must lead to a primary that takes writes.']],
  [SQLSTATE.notAuthorized, REFUSED_LOGIN],
  [SQLSTATE.wrongPassword, REFUSED_LOGIN],
  [SQLSTATE.noPrivilege, ["promptc's database role lacks a privilege", 'The log says which to grant.']],
  [SQLSTATE.noTable, ["Postgres lacks promptc's tables", 'Finish restoring them, or restart promptc.']],
  [SQLSTATE.noColumn, ["Postgres has an older release's tables", 'Restart a replica, which migrates them.']],
  [SQLSTATE.diskFull, ["The database's disk is full", 'Free some space, and try again.']],
  [SQLSTATE.outOfMemory, ['Postgres is out of memory', TRY_AGAIN]],
  [SQLSTATE.tooManyConnections, ['Postgres has no connection left', 'Try again, or raise its max_connections.']],
  [SQLSTATE.timedOut, ["Postgres is too slow, or promptc's table is locked", 'Try again.']],
]);

/** A SQLSTATE, or one of Node's codes such as ECONNREFUSED. */
export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** Any failure to get an answer from the database. Its own words may name hosts and roles, so only the log gets them. */
export class StoreUnavailable extends Problem {
  /** The cause, as the start of a sentence. */
  readonly summary: string;

  constructor(override readonly cause: unknown) {
    const [summary, fix] = FAILURES.get(codeOf(cause)) ?? ['Postgres is out of reach', TRY_AGAIN];
    super('unavailable', `${summary}. ${fix}`);
    this.summary = summary;
  }
}

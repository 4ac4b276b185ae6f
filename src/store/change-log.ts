import { Kind, type AuditQuery } from '../../schemas/bundle.js';
import type { DocumentRef } from '../../schemas/documents.js';
import { LIMITS } from '../../schemas/limits.js';
import { mapInSlices } from '../capacity/slices.js';
import { weighed, type Change, type DocumentVersion, type Version } from './change.js';
import type { Database, Session } from './database.js';
import { codeOf, SQLSTATE, StoreUnavailable } from './failures.js';

const QUICK_MS = 1500;
const READ_MS = 5000;
const BYTES_PER_MS = 500;
const MOST_ROWS_PER_PAGE = 1000;

/** One version of one document. */
export interface VersionRef extends DocumentRef {
  readonly version: number;
}

type Optional = 'keyId' | 'restoredFrom' | 'note' | 'forced';
type Joined = 'target' | 'candidate';

type Row = Omit<Change, 'body' | 'bytes' | Joined | Optional> & { body: string | null } & {
  [Field in Optional]: NonNullable<Change[Field]> | null;
} & { [Field in Joined]?: string | null };

// The time is written out here, so that the server's DateStyle and time zone do not matter.
const FIELDS = `c.seq, c.revision, c.stamp, c.kind, c.id, c.version, c.action, c.author as by,
  c.key_id as "keyId", c.restored_from as "restoredFrom", c.note, c.forced,
  to_char(c.at at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"') as at`;
const ROWS = `select ${FIELDS}, c.body from promptc_changes c`;

// The document that a label is on; `labelId` has the shape. In the id's collation, the kind could not use the index.
const LABELLED_KIND = `coalesce(substring(c.id from '^(.*):'), 'prompt') collate "default"`;
const LABELLED_ID = `substring(c.id from '([^:]*)/')`;
const IS_OF_LABEL = `c.kind = 'label' and right(c.id, length($1::text) + 1) = '/' || $1::text`;

/** For a label, the JSON of the `DocumentVersion` whose number is at this path of its body. */
const versionAt = (path: string): string => `case when c.kind = 'label' then (
  select '{"version":' || version || ',"revision":' || revision || ',"body":' || body || '}' from promptc_changes
  where kind = ${LABELLED_KIND} and id = ${LABELLED_ID}
    and version = (c.body::json #>> '${path}')::integer and body is not null
) end`;
const ROWS_WITH_TARGETS = `
  select ${FIELDS}, c.body, ${versionAt('{version}')} as target, ${versionAt('{rollout,version}')} as candidate
  from promptc_changes c`;
const NEWEST_STAMP = 'select stamp from promptc_changes order by seq desc limit 1';
const HEAD_IS_KNOWN = 'exists (select from promptc_changes where seq = $1 and stamp = $2)';
const INSERT = `
  insert into promptc_changes
    (seq, revision, stamp, kind, id, version, action, at, author, key_id, restored_from, note, forced, body)
  select * from json_to_recordset($1::text::json) as r (
    seq integer, revision integer, stamp uuid, kind text, id text, version integer,
    action text, at timestamptz, by text, "keyId" text, "restoredFrom" integer, note text, forced boolean, body text
  )`;

/** The first rows that match, up to `$1` of them and to the one with which their bodies fill a page. */
function pageWhere(condition: string, direction: 'asc' | 'desc', pageBytes: number = LIMITS.pageBytes): string {
  return `${ROWS} where c.seq in (
    select seq from (
      select seq, sum(size) over (order by seq ${direction}) - size as ahead from (
        select seq, coalesce(octet_length(body), 0) as size from promptc_changes
        where ${condition} order by seq ${direction} limit $1
      ) sized
    ) summed where ahead < ${pageBytes}
  ) order by c.seq ${direction}`;
}

/** All of the SQL that reads and writes the history. Lists come oldest first unless they say otherwise. */
export class ChangeLog {
  constructor(private readonly database: Database) {}

  get exclusive(): boolean {
    return this.database.exclusive;
  }

  async newestStamp(): Promise<string | undefined> {
    const [row] = await this.database.reserved.query<{ stamp: string }>(NEWEST_STAMP, [], QUICK_MS).catch(unavailable);
    return row?.stamp;
  }

  /** The first change, and each document's last. */
  state(): Promise<Change[]> {
    const latest = 'select max(seq) from promptc_changes group by kind, id union select 1';
    return read(this.database.reserved, `${ROWS_WITH_TARGETS} where c.seq in (${latest}) order by c.seq`, [], 60_000);
  }

  /** The last change of each document that has changed since `head`; none if this history does not hold `head`. */
  after({ seq, stamp }: Change): Promise<Change[]> {
    const latest = 'select max(seq) from promptc_changes where seq > $1 group by kind, id';
    const sql = `${ROWS_WITH_TARGETS} where c.seq in (${latest}) and ${HEAD_IS_KNOWN} order by c.seq`;
    return read(this.database.reserved, sql, [seq, stamp], 10_000);
  }

  /** For each document that changed between a revision and `head`: its last change up to that revision, if it had one. */
  superseded(revision: number, head: Change): Promise<Change[]> {
    const then = `select max(seq) filter (where revision <= $1) from promptc_changes
      where seq <= $2 group by kind, id having max(revision) > $1`;
    return read(this.database, `${ROWS_WITH_TARGETS} where c.seq in (${then})`, [revision, head.seq], 60_000);
  }

  /** What was read in several queries belongs together only if this passes after them. */
  async confirm({ seq, stamp }: Change): Promise<void> {
    const rows = await this.database.query(`select where ${HEAD_IS_KNOWN}`, [seq, stamp], READ_MS).catch(unavailable);
    if (rows.length === 0) unavailable('the history was replaced while it was read');
  }

  /** A page of the changes in a range of revisions. */
  between(firstRevision: number, lastRevision: number, afterSeq: number): Promise<Change[]> {
    const sql = pageWhere('revision between $2 and $3 and seq > $4', 'asc');
    return read(this.database, sql, [MOST_ROWS_PER_PAGE, firstRevision, lastRevision, afterSeq]);
  }

  /** A page, newest first. */
  versions<K extends Kind>(kind: K, id: string, upToVersion: number, limit: number): Promise<Version<K>[]> {
    const sql = pageWhere('kind = $2 and id = $3 and version <= $4 and body is not null', 'desc');
    return read(this.database, sql, [limit, kind, id, upToVersion]) as Promise<Version<K>[]>;
  }

  /** A page of those of the versions that exist. */
  chosen(versions: readonly VersionRef[], afterSeq: number): Promise<Version[]> {
    const listed =
      'select * from json_to_recordset($2::text::json) as r (kind text, id text collate "C", version integer)';
    const sql = pageWhere(`(kind, id, version) in (${listed}) and body is not null and seq > $3`, 'asc');
    return read(this.database, sql, [MOST_ROWS_PER_PAGE, JSON.stringify(versions), afterSeq]) as Promise<Version[]>;
  }

  /** A page of the changes of prompts that a later one up to `head` has replaced, among the newest `mostBytes` of them. */
  async olderPrompts(afterSeq: number, head: Change, mostBytes: number, pageBytes: number): Promise<Change[]> {
    const newest = `select seq from (
      select seq, sum(coalesce(octet_length(body), 0)) over (order by seq desc) as behind from (
        select seq, body, max(seq) over (partition by id) as last from promptc_changes
        where kind = 'prompt' and seq > $2 and seq <= $3
      ) prompts where seq < last
    ) summed where behind <= $4`;
    const sql = pageWhere(`seq in (${newest})`, 'asc', pageBytes);
    const changes = await read(this.database, sql, [MOST_ROWS_PER_PAGE, afterSeq, head.seq, mostBytes]);
    await this.confirm(head);
    return changes;
  }

  /** Undefined if this history has no such change, or does not hold `head`. */
  async stampAt(seq: number, head: Change): Promise<string | undefined> {
    const sql = `select stamp from promptc_changes where seq = $3 and ${HEAD_IS_KNOWN}`;
    const query = this.database.query<{ stamp: string }>(sql, [head.seq, head.stamp, seq], READ_MS);
    return (await query.catch(unavailable))[0]?.stamp;
  }

  async promptAsOf(name: string, revision: number): Promise<Change<'prompt'> | undefined> {
    const sql = `${ROWS} where c.kind = 'prompt' and c.id = $1 and c.revision <= $2 order by c.seq desc limit 1`;
    return (await read(this.database, sql, [name, revision]))[0] as Change<'prompt'> | undefined;
  }

  /** Newest first, with the bodies of labels and keys only. A key's deletion comes with the body that it had. */
  audit({ kind, id, by }: AuditQuery, upToSeq: number, limit: number): Promise<Change[]> {
    const body = `case c.kind when 'label' then c.body when 'key' then (
      select body from promptc_changes where kind = 'key' and id = c.id and seq <= c.seq and body is not null
      order by seq desc limit 1
    ) end`;
    const hasId = kind === 'label' ? `$4 in (c.id, ${LABELLED_ID})` : 'c.id = $4';
    const sql = `select ${FIELDS}, ${body} as body from promptc_changes c
      where c.seq <= $1 and c.kind = any($3::text::text[])
        and ($4::text is null or ${hasId}) and ($5::text is null or c.author = $5)
      order by c.seq desc limit $2`;
    // With its kinds listed, a search by id can use the index.
    const kinds = `{${(kind ? [kind] : Kind.options).join()}}`;
    return read(this.database, sql, [upToSeq, limit, kinds, id ?? null, by ?? null]);
  }

  /** The revisions that moved a label, newest first, each with the number of its moves. */
  releases(label: string, upToRevision: number, limit: number): Promise<{ revision: number; moves: number }[]> {
    const sql = `select revision, count(*)::integer as moves from promptc_changes c
      where ${IS_OF_LABEL} and revision <= $2 group by revision order by revision desc limit $3`;
    return this.database
      .query<{ revision: number; moves: number }>(sql, [label, upToRevision, limit], READ_MS)
      .catch(unavailable);
  }

  /** A label's changes in a range of revisions, each with the one before it on the same document. */
  async moves(label: string, firstRevision: number, lastRevision: number): Promise<Change<'label'>[]> {
    const sql = `with moved as (select seq, id from promptc_changes c where ${IS_OF_LABEL} and revision between $2 and $3)
      ${ROWS} where c.seq in (select seq from moved union select (
        select max(seq) from promptc_changes where kind = 'label' and id = moved.id and seq < moved.seq
      ) from moved) order by c.seq`;
    return (await read(this.database, sql, [label, firstRevision, lastRevision])) as Change<'label'>[];
  }

  /**
   * Adds all of the changes, if `head` is still the newest, and says whether it was. This is one statement and holds
   * no lock between round trips, so a paused replica cannot block the others.
   */
  async append(head: Change | undefined, changes: readonly Change[]): Promise<boolean> {
    return insertAfter(this.database, head, await rowsOf(changes)).catch((error: unknown) =>
      codeOf(error) === SQLSTATE.uniqueViolation ? false : unavailable(error),
    );
  }

  /** Puts another history in the place of this one, if `head` is still the newest. */
  async replace(head: Change, changes: readonly Change[]): Promise<boolean> {
    const rows = await rowsOf(changes);
    return this.database
      .transaction(async (transaction) => {
        await transaction.query('lock table promptc_changes in exclusive mode');
        const [newest] = await transaction.query<{ stamp: string }>(NEWEST_STAMP);
        if (newest?.stamp !== head.stamp) return false;
        await transaction.query('delete from promptc_changes');
        return insertAfter(transaction, undefined, rows);
      })
      .catch(unavailable);
  }
}

async function read(session: Session, sql: string, parameters: unknown[], timeoutMs = READ_MS): Promise<Change[]> {
  return mapInSlices(await session.query<Row>(sql, parameters, timeoutMs).catch(unavailable), changeOf);
}

async function insertAfter(session: Session, head: Change | undefined, rows: string): Promise<boolean> {
  const insert = `${INSERT} where (${NEWEST_STAMP}) is not distinct from $2::uuid returning seq`;
  const sql = `with added as (${insert}) select from added limit 1`;
  return (await session.query(sql, [rows, head?.stamp ?? null], QUICK_MS + rows.length / BYTES_PER_MS)).length > 0;
}

async function rowsOf(changes: readonly Change[]): Promise<string> {
  const rows = await mapInSlices(changes, (change) =>
    JSON.stringify({
      ...change,
      target: undefined,
      candidate: undefined,
      body: change.body && JSON.stringify(change.body),
    }),
  );
  return `[${rows.join()}]`;
}

function changeOf({ body, target, candidate, keyId, restoredFrom, note, forced, ...row }: Row): Change {
  return weighed({
    ...row,
    keyId: keyId ?? undefined,
    restoredFrom: restoredFrom ?? undefined,
    note: note ?? undefined,
    forced: forced ?? undefined,
    body: body === null ? null : (JSON.parse(body) as Change['body']),
    target: target ? (JSON.parse(target) as DocumentVersion) : undefined,
    candidate: candidate ? (JSON.parse(candidate) as DocumentVersion) : undefined,
  });
}

function unavailable(cause: unknown): never {
  throw new StoreUnavailable(cause);
}

import type { Kind } from '../../schemas/bundle.js';
import type { Prompt } from '../../schemas/documents.js';
import type { Change, Version } from './change.js';
import type { Database, Session } from './database.js';
import { codeOf, SQLSTATE, StoreUnavailable } from './failures.js';

const QUICK_MS = 1500;
const BYTES_PER_MS = 500;

interface Row extends Omit<Change, 'body' | 'target'> {
  body: string | null;
  targetBody?: string | null;
  targetRevision?: number;
}

// The time is written out here, so that the server's DateStyle and time zone do not matter.
const FIELDS = `c.seq, c.revision, c.stamp, c.kind, c.id, c.version, c.action, c.actor as by,
  to_char(c.at at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"') as at`;
const ROWS = `select ${FIELDS}, c.body from promptc_changes c`;
const ROWS_WITH_TARGETS = `
  select ${FIELDS}, c.body, t.body as "targetBody", t.revision as "targetRevision"
  from promptc_changes c
  left join lateral (
    select body, revision from promptc_changes
    where c.kind = 'label' and kind = 'prompt' and id = split_part(c.id, '/', 1) and body is not null
      and version = case when c.kind = 'label' then (c.body::json ->> 'version')::integer end
  ) t on true`;
const NEWEST_STAMP = 'select stamp from promptc_changes order by seq desc limit 1';
const INSERT = `
  insert into promptc_changes (seq, revision, stamp, kind, id, version, action, at, actor, body)
  select * from json_to_recordset($1::text::json) as r (
    seq integer, revision integer, stamp uuid, kind text, id text,
    version integer, action text, at timestamptz, by text, body text
  )`;

/** All of the SQL that reads and writes the history. Lists come oldest first unless they say otherwise. */
export class ChangeLog {
  constructor(private readonly database: Database) {}

  get exclusive(): boolean {
    return this.database.exclusive;
  }

  async newestStamp(): Promise<string | undefined> {
    return (await this.database.reserved.query<{ stamp: string }>(NEWEST_STAMP, [], QUICK_MS).catch(unavailable))[0]
      ?.stamp;
  }

  /** The first change, and each document's last change up to a revision. */
  state(revision: number = 2 ** 31 - 1): Promise<Change[]> {
    const latest = 'select max(seq) from promptc_changes where revision <= $1 group by kind, id union select 1';
    return this.#read(`${ROWS_WITH_TARGETS} where c.seq in (${latest}) order by c.seq`, [revision]);
  }

  /** The changes after `head`; none if this history does not hold `head`. */
  after(head: Change): Promise<Change[]> {
    const known = 'exists (select from promptc_changes where seq = $1 and stamp = $2)';
    return this.#read(
      `${ROWS_WITH_TARGETS} where c.seq > $1 and ${known} order by c.seq`,
      [head.seq, head.stamp],
      10_000,
    );
  }

  between(firstRevision: number, lastRevision: number): Promise<Change[]> {
    return this.#read(`${ROWS} where c.revision between $1 and $2 order by c.seq`, [firstRevision, lastRevision]);
  }

  /** Newest first. */
  versions<K extends Kind>(kind: K, id: string, upToVersion: number, limit: number): Promise<Version<K>[]> {
    const sql = `${ROWS} where c.kind = $1 and c.id = $2 and c.version <= $3 and c.body is not null order by c.seq desc limit $4`;
    return this.#read(sql, [kind, id, upToVersion, limit], 5000) as Promise<Version<K>[]>;
  }

  async promptAsOf(name: string, revision: number): Promise<Change<'prompt'> | undefined> {
    const sql = `${ROWS} where c.kind = 'prompt' and c.id = $1 and c.revision <= $2 order by c.seq desc limit 1`;
    return (await this.#read(sql, [name, revision], 5000))[0] as Change<'prompt'> | undefined;
  }

  /** Newest first, with the bodies of labels only. */
  audit(upToSeq: number, limit: number): Promise<Change[]> {
    const sql = `select ${FIELDS}, case when c.kind = 'label' then c.body end as body from promptc_changes c where c.seq <= $1 order by c.seq desc limit $2`;
    return this.#read(sql, [upToSeq, limit], 5000);
  }

  /**
   * Adds all of the changes, if `head` is still the newest, and says whether it was. This is one statement and holds
   * no lock between round trips, so a paused replica cannot block the others.
   */
  append(head: Change | undefined, changes: readonly Change[]): Promise<boolean> {
    return insertAfter(this.database, head, changes).catch((error: unknown) =>
      codeOf(error) === SQLSTATE.uniqueViolation ? false : unavailable(error),
    );
  }

  /** Puts another history in the place of this one, if `head` is still the newest. */
  replace(head: Change, changes: readonly Change[]): Promise<boolean> {
    return this.database
      .transaction(async (transaction) => {
        await transaction.query('lock table promptc_changes in exclusive mode');
        const [newest] = await transaction.query<{ stamp: string }>(NEWEST_STAMP);
        if (newest?.stamp !== head.stamp) return false;
        await transaction.query('delete from promptc_changes');
        return insertAfter(transaction, undefined, changes);
      })
      .catch(unavailable);
  }

  async #read(sql: string, parameters: unknown[], timeoutMs?: number): Promise<Change[]> {
    return (await this.database.query<Row>(sql, parameters, timeoutMs).catch(unavailable)).map(changeOf);
  }
}

async function insertAfter(session: Session, head: Change | undefined, changes: readonly Change[]): Promise<boolean> {
  const rows = JSON.stringify(
    changes.map((change) => ({ ...change, target: undefined, body: change.body && JSON.stringify(change.body) })),
  );
  const sql = `${INSERT} where (${NEWEST_STAMP}) is not distinct from $2::uuid returning seq`;
  return (await session.query(sql, [rows, head?.stamp ?? null], QUICK_MS + rows.length / BYTES_PER_MS)).length > 0;
}

function changeOf({ targetBody, targetRevision, ...row }: Row): Change {
  const body = row.body === null ? null : (JSON.parse(row.body) as Change['body']);
  const change = { ...row, body };
  if (!targetBody) return change;
  const { version } = body as { version: number };
  return { ...change, target: { body: JSON.parse(targetBody) as Prompt, version, revision: targetRevision as number } };
}

function unavailable(cause: unknown): never {
  throw new StoreUnavailable(cause);
}

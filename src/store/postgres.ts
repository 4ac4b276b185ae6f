import { setTimeout as sleep } from 'node:timers/promises';
import type pg from 'pg';
import { Connections } from './connections.js';
import type { Database, Session } from './database.js';
import { SQLSTATE } from './failures.js';
import { driverUrls } from './postgres-url.js';

const MOST_CONNECTIONS = 10;
const QUERY_TIMEOUT_MS = 60_000;
/** Postgres gives up first, so that it leaves nothing running. The client keeps the time too: a frozen server cannot. */
const CLIENT_MARGIN_MS = 250;
/** A replica that hangs inside a transaction must not hold its locks for ever. */
const LONGEST_IDLE_MS = 30_000;
const CLOSE_TIMEOUT_MS = 1000;

export function openPostgres(url: string): Database {
  const urls = driverUrls(url, process.env.PGSSLMODE);
  const [shared, reserved] = [new Connections(urls, MOST_CONNECTIONS - 1), new Connections(urls, 1)];
  return {
    ...sessionOn(shared),
    exclusive: false,
    reserved: sessionOn(reserved),
    transaction: (work) =>
      shared.use(async (client) => {
        await begin(client, QUERY_TIMEOUT_MS);
        const query = async <Row>(sql: string, values?: unknown[]): Promise<Row[]> =>
          (await send(client, sql, QUERY_TIMEOUT_MS, values)).rows as Row[];
        const result = await work({ query, script: query });
        await query('commit');
        return result;
      }),
    async close() {
      const closing = Promise.all([shared.close(), reserved.close()]);
      await Promise.race([closing, sleep(CLOSE_TIMEOUT_MS, undefined, { ref: false })]);
    },
  };
}

/** Each query is a transaction, sent in one piece: it costs one round trip, and holds no lock while a replica is paused. */
function sessionOn(connections: Connections): Session {
  return {
    query: <Row>(sql: string, values?: unknown[], timeoutMs: number = QUERY_TIMEOUT_MS) =>
      connections.use(async (client) => {
        const { stream } = client.connection;
        stream.cork();
        const sent = [
          begin(client, timeoutMs),
          send(client, sql, timeoutMs, values),
          send(client, 'commit', timeoutMs),
        ] as const;
        stream.uncork();
        return (await Promise.all(sent))[1].rows as Row[];
      }),
  };
}

/** Settings are made for each transaction, since a pooler such as PgBouncer keeps none between two. */
async function begin(client: pg.PoolClient, timeoutMs: number): Promise<void> {
  const sql = `begin isolation level read committed;
    select set_config('statement_timeout', '${Math.ceil(timeoutMs)}', true),
      set_config('idle_in_transaction_session_timeout', '${Math.ceil(Math.min(timeoutMs, LONGEST_IDLE_MS))}', true),
      current_setting('transaction_read_only') = 'on' as "readOnly"`;
  const [, settings] = (await send(client, sql, timeoutMs)) as unknown as pg.QueryResult<{ readOnly: boolean }>[];
  // Such a server may be a former primary, or a standby that lags. Whatever it says may be old.
  if (settings?.rows[0]?.readOnly) {
    throw Object.assign(new Error('it is read-only, or a standby. promptc needs the primary.'), {
      code: SQLSTATE.readOnly,
    });
  }
}

function send(client: pg.PoolClient, text: string, timeoutMs: number, values?: unknown[]): Promise<pg.QueryResult> {
  const statement = { text, values, query_timeout: timeoutMs + CLIENT_MARGIN_MS };
  return client.query(statement);
}

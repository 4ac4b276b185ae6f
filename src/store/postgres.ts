import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import type { Database, Session } from './database.js';

const CONNECT_TIMEOUT_MS = 2000;
const QUERY_TIMEOUT_MS = 60_000;
const CLOSE_TIMEOUT_MS = 1000;

export function openPostgres(connectionString: string): Database {
  const pool = new pg.Pool({
    connectionString,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    application_name: 'promptc',
  });
  // A broken connection fails the query that uses it, which is where it is reported. Unheard, it would end the process.
  const ignore = (): void => {};
  pool.on('error', ignore).on('connect', (client) => client.on('error', ignore));

  const sessionOn = (target: pg.Pool | pg.PoolClient): Session => ({
    async query<Row>(text: string, values: unknown[] = [], timeoutMs: number = QUERY_TIMEOUT_MS): Promise<Row[]> {
      // The client keeps the time, since a frozen server cannot.
      const statement = { text, values, query_timeout: timeoutMs };
      return (await target.query(statement)).rows as Row[];
    },
  });

  return {
    ...sessionOn(pool),
    exclusive: false,
    async transaction(work) {
      const client = await pool.connect();
      const session = sessionOn(client);
      try {
        // A replica that hangs here must not hold its locks for ever.
        await session.query("begin; set local idle_in_transaction_session_timeout = '30s'");
        const result = await work({ ...session, script: (sql) => session.query(sql) });
        await session.query('commit');
        client.release();
        return result;
      } catch (error) {
        // Closing the connection rolls back, and needs no answer from the server.
        client.release(true);
        throw error;
      }
    },
    close: () => Promise.race([pool.end(), sleep(CLOSE_TIMEOUT_MS, undefined, { ref: false })]),
  };
}

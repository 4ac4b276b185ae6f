import pg from 'pg';
import { codeOf, SQLSTATE } from './failures.js';

/** A database that wakes from sleep, or is far away, takes seconds. */
const CONNECT_TIMEOUT_MS = 10_000;

/** A pool of connections to Postgres, by whichever of the URLs it accepts. */
export class Connections {
  readonly #pools: pg.Pool[];
  readonly #used = new WeakSet<pg.PoolClient>();

  constructor(urls: readonly string[], most: number) {
    this.#pools = urls.map((connectionString) => {
      const pool = new pg.Pool({
        connectionString,
        connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
        application_name: 'promptc',
        pipeline: true,
        max: most,
      });
      // A broken connection fails the query that uses it, which is where it is reported. Unheard, it would end the process.
      const ignore = (): void => {};
      return pool.on('error', ignore).on('connect', (client) => client.on('error', ignore));
    });
  }

  async use<Result>(work: (client: pg.PoolClient) => Promise<Result>): Promise<Result> {
    const client = await this.#connect();
    const isOld = this.#used.has(client);
    this.#used.add(client);
    try {
      const result = await work(client);
      client.release();
      return result;
    } catch (error) {
      // Closing the connection rolls back, and needs no answer from the server.
      client.release(true);
      // After a switchover, the address leads to another server than the old connections do.
      if (isOld && codeOf(error) === SQLSTATE.readOnly) return this.use(work);
      throw error;
    }
  }

  async close(): Promise<void> {
    await Promise.all(this.#pools.map((pool) => pool.end()));
  }

  async #connect(): Promise<pg.PoolClient> {
    const [first, second] = this.#pools as [pg.Pool, pg.Pool?];
    try {
      return await first.connect();
    } catch (error) {
      if (!second || !refusesTransport(error)) throw error;
      const client = await second.connect();
      this.#pools.splice(0, 2, second, first);
      return client;
    }
  }
}

/** The server has no TLS, or its pg_hba.conf has no line for this way of connecting. */
function refusesTransport(error: unknown): boolean {
  return codeOf(error) === SQLSTATE.notAuthorized || (error as Error).message.includes('does not support SSL');
}

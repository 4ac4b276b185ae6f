import { setTimeout as sleep } from 'node:timers/promises';
import type { Log } from '../log.js';
import { messageOf } from '../problem.js';
import type { Database } from './database.js';
import { codeOf, SQLSTATE } from './failures.js';
import { migrate } from './migrate.js';

const PATIENCE_MS = 15_000;
const RETRY_MS = 250;
/** What a server that is still coming up looks like, or the network or a proxy ahead of it. */
const PASSING = new Set<string | undefined>([
  'ECONNREFUSED',
  'ECONNRESET',
  'EPIPE',
  'ETIMEDOUT',
  'ENOTFOUND',
  'EAI_AGAIN',
  SQLSTATE.startingUp,
  SQLSTATE.tooManyConnections,
]);
/** SQL_ASCII stores any bytes as they come. */
const FULL_ENCODINGS = ['UTF8', 'SQL_ASCII'];

/** Waits for the database to come up, checks that it can hold any text, and migrates it. */
export async function prepareDatabase(database: Database, log: Log, patienceMs = PATIENCE_MS): Promise<void> {
  const encoding = await encodingOnceUp(database, log, performance.now() + patienceMs);
  if (!FULL_ENCODINGS.includes(encoding)) {
    throw new Error(
      `its encoding is ${encoding}, which cannot hold all text. Use a database made with ENCODING 'UTF8'.`,
    );
  }
  await migrate(database);
}

async function encodingOnceUp(database: Database, log: Log, deadline: number): Promise<string> {
  for (let attempt = 1; ; attempt++) {
    try {
      const [row] = await database.query<{ server_encoding: string }>('show server_encoding', [], PATIENCE_MS);
      return row?.server_encoding ?? '';
    } catch (error) {
      if (!mayPass(error) || performance.now() > deadline) throw error;
      if (attempt === 1) log.warn({ cause: messageOf(error) }, 'waiting for Postgres to come up');
      await sleep(RETRY_MS);
    }
  }
}

function mayPass(error: unknown): boolean {
  // A Unix socket is not there until its server is, and the driver has no code for a connection that is dropped.
  const { syscall, message } = error as NodeJS.ErrnoException;
  return PASSING.has(codeOf(error)) || syscall === 'connect' || message.startsWith('Connection terminated');
}

import { boundedQueue } from '../capacity/queue.js';
import { Remote } from '../remote/remote.js';
import type { ClusterCalls } from './cluster-thread.js';
import { lockDataFolder } from './data-folder.js';
import type { Database, Session, Transaction } from './database.js';

/** PGlite does all of a query without a pause, its waits for the disk included, so it has a thread of its own. */
export async function openEmbedded(folder: string): Promise<Database> {
  const unlock = lockDataFolder(folder);
  const thread = Remote.thread<ClusterCalls>(new URL('cluster-thread.js', import.meta.url));
  const unlocked = thread.ended.then(unlock);
  await thread.call('open', folder).catch((error: Error) => Promise.reject(thread.stop(error)));

  const direct: Transaction = {
    query: <Row>(sql: string, parameters?: unknown[]) => thread.call('query', sql, parameters) as Promise<Row[]>,
    script: (sql) => thread.call('script', sql),
  };
  // There is one connection, and no other query may land inside a transaction.
  const inTurn = boundedQueue('queries', 1, Infinity);
  const session: Session = { query: (sql, parameters) => inTurn(() => direct.query(sql, parameters)) };
  let closing = false;

  return {
    ...session,
    exclusive: true,
    reserved: session,
    lost: new Promise((resolve) => void thread.ended.then((cause) => closing || resolve(cause))),
    transaction: (work) =>
      inTurn(async () => {
        await direct.query('begin');
        try {
          const result = await work(direct);
          await direct.query('commit');
          return result;
        } catch (error) {
          await direct.query('rollback');
          throw error;
        }
      }),
    async close() {
      closing = true;
      // Every commit is on the disk already. If it is too full for a last checkpoint, the next start reads the log.
      await inTurn(() => thread.call('close')).catch(() => {});
      thread.stop();
      await unlocked;
    },
  };
}

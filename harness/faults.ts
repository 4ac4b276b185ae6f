import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Redis } from 'ioredis';
import type { IssuedKey } from '../schemas/keys.js';
import type { Fleet } from './fleet.js';
import type { FreshnessCheck } from './freshness.js';
import type { Postgres } from './postgres.js';
import { until } from './process.js';
import type { RedisServer } from './redis.js';
import type { Service } from './service.js';

/** Longer than a replica's patience with Postgres and than its query timeout, so that both run out in the pause. */
const PAUSE_MS = 2000;

/** Three replicas or more, under load. */
export interface Rig {
  readonly postgres: Postgres;
  readonly redis: RedisServer;
  readonly fleet: Fleet;
  readonly check: FreshnessCheck;
}

export interface Fault {
  readonly name: string;
  /** Only then may an answer be marked stale. */
  readonly cutsOffPostgres?: boolean;
  readonly cause: (rig: Rig) => Promise<void>;
}

export const FAULTS: readonly Fault[] = [
  {
    name: 'Redis is killed',
    async cause({ redis, fleet, check }) {
      await redis.child.stop('SIGKILL');
      await check.progress();
      await untilReady(fleet, { stale: false });
      await redis.start();
    },
  },
  {
    name: 'Redis is frozen',
    cause: ({ redis, fleet, check }) =>
      redis.child.frozen(() => check.progress(3).then(() => untilReady(fleet, { stale: false }))),
  },
  { name: 'Redis is flushed', cause: (rig) => meddle(rig, (client) => client.flushall()) },
  { name: 'Redis holds garbage', cause: (rig) => meddle(rig, spoilEntries) },
  {
    name: 'a replica is paused and resumed',
    async cause({ fleet, check }) {
      await fleet.replica(0).child.frozen(() => Promise.all([check.progress(2, [1, 2]), sleep(PAUSE_MS)]));
    },
  },
  {
    name: 'a replica is killed amid writes',
    cause: async ({ fleet }) => {
      await fleet.replace(1, 'SIGKILL');
    },
  },
  {
    name: 'a replica is stopped amid writes',
    cause: async ({ fleet }) => assert.equal(await fleet.replace(2, 'SIGTERM'), 0),
  },
  {
    name: 'a key is revoked',
    async cause({ fleet }) {
      const statuses = (key: string): Promise<Set<number>> =>
        Promise.all(
          fleet.replicas.map((replica) => replica.call('GET', '/v1/me', undefined, { authorization: `Bearer ${key}` })),
        ).then((replies) => new Set(replies.map(({ status }) => status)));
      const issued = await fleet.replica(0).ok('POST', '/v1/keys', { name: 'short-lived', role: 'viewer' });
      const { id, key } = issued as IssuedKey;
      assert.deepEqual(await statuses(key), new Set([200]));
      await fleet.replica(1).ok('DELETE', `/v1/keys/${id}`);
      assert.deepEqual(await statuses(key), new Set([401]));
    },
  },
  { name: 'Postgres is restarted', cutsOffPostgres: true, cause: (rig) => restartPostgres(rig, 'SIGINT') },
  { name: 'Postgres crashes', cutsOffPostgres: true, cause: (rig) => restartPostgres(rig, 'SIGQUIT') },
  {
    name: 'Postgres is frozen',
    cutsOffPostgres: true,
    cause: (rig) => rig.postgres.child.frozen(() => expectOutage(rig)),
  },
  {
    name: 'an older dump is restored',
    cutsOffPostgres: true,
    async cause({ postgres, fleet, check }) {
      await postgres.run('pg_dump', '--format=custom', '--file=older.dump', postgres.url);
      await check.progress();
      await check.stopWritingAndAudit();
      const lost = check.revision;
      check.forget();
      // This replica sleeps through it all, and wakes to find its own revision number in use again.
      await fleet.replica(0).child.frozen(async () => {
        await postgres.run(
          'pg_restore',
          '--clean',
          '--if-exists',
          '--single-transaction',
          `--dbname=${postgres.url}`,
          'older.dump',
        );
        check.startWriting();
        await until('The restored store takes no writes.', () => check.revision > lost);
      });
    },
  },
];

/** Causes the fault, and returns once every replica has got over it by itself. */
export async function endure(rig: Rig, { cause, cutsOffPostgres }: Fault): Promise<void> {
  const { fleet, check } = rig;
  const { staleReads } = check.figures;
  await cause(rig);
  await untilReady(fleet, { stale: false });
  for (const replica of fleet.replicas) await untilRedisIsConnected(replica);
  await check.progress();
  if (!cutsOffPostgres) assert.equal(check.figures.staleReads, staleReads, 'Answers were marked stale.');
}

export function untilRedisIsConnected(replica: Service): Promise<void> {
  return until('A replica is not connected to Redis.', async () =>
    String((await replica.call('GET', '/metrics')).body).includes('\npromptc_redis_connected 1'),
  );
}

/** `/readyz` must be green all the while. */
async function untilReady({ replicas }: Fleet, { stale }: { stale: boolean }): Promise<void> {
  for (const replica of replicas) {
    await until(
      `/readyz never said stale: ${stale}.`,
      async () => ((await replica.ok('GET', '/readyz')) as { stale: boolean }).stale === stale,
    );
  }
}

async function expectOutage({ fleet, check }: Rig): Promise<void> {
  const { staleReads, refusedWrites } = check.figures;
  await untilReady(fleet, { stale: true });
  await until('No compile was marked stale.', () => check.figures.staleReads > staleReads + 20);
  await until('No write was refused.', () => check.figures.refusedWrites > refusedWrites + 10);
}

async function restartPostgres(rig: Rig, signal: NodeJS.Signals): Promise<void> {
  await rig.postgres.child.stop(signal);
  await expectOutage(rig).finally(() => rig.postgres.start());
}

/** Does it again and again, so that it falls between one replica's write of an entry and another's read. */
async function meddle({ redis, check }: Rig, act: (client: Redis) => Promise<unknown>): Promise<void> {
  await redis.use(async (client) => {
    let done = false;
    const progress = check.progress(5).finally(() => (done = true));
    const meddling = async (): Promise<void> => {
      while (!done) await act(client).then(() => sleep(2));
    };
    await Promise.all([progress, meddling()]);
  });
}

/** Each entry becomes another app's valid one, one with an altered text, a list, or bytes that are not text. */
async function spoilEntries(client: Redis): Promise<void> {
  const keys = await client.keys('promptc:*');
  const values = keys.length > 0 ? await client.mget(keys) : [];
  const spoiling = client.multi();
  for (const [index, key] of keys.entries()) {
    const way = Number.parseInt(key.slice(-1), 16) % 4;
    if (way === 0) spoiling.set(key, values[(index + 1) % keys.length] ?? '');
    if (way === 1) spoiling.set(key, values[index]?.replace(/count=\d+/, 'count=0') ?? '');
    if (way === 2) spoiling.del(key).rpush(key, 'a list');
    if (way === 3) spoiling.set(key, Buffer.from([0xff, 0x20, 0x00, 0x7b]));
  }
  await spoiling.exec();
}

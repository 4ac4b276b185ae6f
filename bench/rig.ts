import { readFileSync } from 'node:fs';
import { PROMPTC } from '../harness/command.js';
import { startPostgres } from '../harness/postgres.js';
import { startRedis } from '../harness/redis.js';
import { startService, type Service } from '../harness/service.js';
import type { IssuedKey } from '../schemas/keys.js';
import type { Target } from './wrk.js';

/** The server under test has core 0 to itself. Its log goes to /dev/null, so that nothing has to read it. */
export const ON_SERVER_CORE = ['taskset', '-c', '0'] as const;
const WITHOUT_STDOUT = ['sh', '-c', 'exec "$@" >/dev/null', 'sh'];

export interface Rig extends Target {
  readonly service: Service;
  readonly env: { DATABASE_URL: string; REDIS_URL: string };
}

/** Runs `work` against promptc with its default settings, on a new Postgres and Redis, with a `compile` key. */
export async function withRig<Result>(work: (rig: Rig) => Promise<Result>): Promise<Result> {
  const [postgres, redis] = await Promise.all([startPostgres(), startRedis()]);
  const env = { DATABASE_URL: postgres.url, REDIS_URL: redis.url };
  const service = await startService({
    env,
    command: [...ON_SERVER_CORE, ...WITHOUT_STDOUT, ...PROMPTC, 'serve'],
  });
  try {
    const { key } = (await service.ok('POST', '/v1/keys', { name: 'bench', role: 'compile' })) as IssuedKey;
    return await work({ service, env, key, url: service.url });
  } finally {
    for (const server of [service, redis, postgres]) await server.remove();
  }
}

export function megabytes({ child }: Service, field: 'VmRSS' | 'VmHWM'): number {
  const status = readFileSync(`/proc/${child.process.pid}/status`, 'utf8');
  return Math.round(Number(new RegExp(`${field}:\\s+(\\d+)`).exec(status)?.[1]) / 1024);
}

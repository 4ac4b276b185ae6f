import { postgresFolder, startPostgres } from '../../harness/postgres.ts';
import { startProxy } from '../../harness/proxy.ts';
import { redisProgram, startRedis } from '../../harness/redis.ts';
import { startService } from '../../harness/service.ts';

/** Test options that skip, and say why, when a program is missing. `.ci/run` allows no skip. */
export const needs = (program, found) => (found ? {} : { skip: `${program} is not installed` });
export const needsServers = { ...needs('Redis', redisProgram), ...needs('Postgres', postgresFolder) };

const removedAfter = (start) => async (t, options) => {
  const server = await start(options);
  t.teardown(() => server.remove());
  return server;
};

export const service = removedAfter(startService);
export const postgres = removedAfter(startPostgres);
export const proxy = removedAfter(startProxy);
export const redis = removedAfter(startRedis);

import { postgresFolder, startPostgres } from '#dist/harness/postgres.js';
import { startProxy } from '#dist/harness/proxy.js';
import { redisProgram, startRedis } from '#dist/harness/redis.js';
import { startService } from '#dist/harness/service.js';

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

import { tmpdir } from 'node:os';
import { Redis } from 'ioredis';
import { Child, findProgram, freePort } from './process.js';

/** Undefined if Redis is not installed. */
export const redisProgram = findProgram('redis-server');

export interface RedisServer {
  readonly url: string;
  /** The current server process. */
  child: Child;
  /** Opens a connection for the length of `work`. */
  use<Result>(work: (client: Redis) => Promise<Result>): Promise<Result>;
  /** Starts it again, empty and on the same port, after `child.stop()`. */
  start(): Promise<void>;
  remove(): Promise<void>;
}

/** A throwaway server on loopback, which saves nothing. */
export async function startRedis(): Promise<RedisServer> {
  if (!redisProgram) throw new Error('Redis is not installed.');
  const port = await freePort();
  const launch = async (): Promise<Child> => {
    const args = ['--bind', '127.0.0.1', '--port', `${port}`, '--save', '', '--dbfilename', `promptc-${port}.rdb`];
    const child = new Child(redisProgram, args, { cwd: tmpdir() });
    await child.waitUntil(() => child.output.includes('Ready to accept connections'));
    return child;
  };
  const server: RedisServer = {
    url: `redis://127.0.0.1:${port}`,
    child: await launch(),
    use(work) {
      const client = new Redis(server.url);
      return work(client).finally(() => client.disconnect());
    },
    async start() {
      server.child = await launch();
    },
    async remove() {
      await server.child.stop('SIGKILL');
    },
  };
  return server;
}

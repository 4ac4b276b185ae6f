import { once } from 'node:events';
import { isIP } from 'node:net';
import { Redis } from 'ioredis';
import type { Log } from '../log.js';
import { messageOf } from '../problem.js';

const EXPIRY_S = 24 * 60 * 60;
const KEYS_PER_DELETE = 1000;
const FIRST_CONNECTION_MS = 1000;

/** A cache that is allowed to fail: no call throws, and none waits long. */
export interface SharedCache {
  readonly connected: boolean;
  get(key: string): Promise<string | null>;
  set(key: string, value: string): void;
  delete(keys: readonly string[]): Promise<void>;
  close(): void;
}

export async function openRedis(url: string, log: Log): Promise<SharedCache> {
  const { protocol, hostname } = new URL(url);
  const isName = !isIP(hostname) && !hostname.startsWith('[');
  // By default a command waits for a dead server for over a minute.
  const redis = new Redis(url, {
    // ioredis does not name the server in the handshake, and a proxy in front of several needs that.
    ...(protocol === 'rediss:' && isName && { tls: { servername: hostname } }),
    enableOfflineQueue: false,
    maxRetriesPerRequest: 0,
    commandTimeout: 100,
    socketTimeout: 500,
    retryStrategy: (attempt) => Math.min(attempt * 100, 1000),
  });
  let reported = false;
  redis.on('error', (error) => {
    if (!reported) log.warn({ cause: messageOf(error) }, 'Redis is out of reach; compiling goes on without it');
    reported = true;
  });
  redis.on('ready', () => {
    if (reported) log.info('Redis is back');
    reported = false;
  });
  const ignore = (): null => null;
  await once(redis, 'ready', { signal: AbortSignal.timeout(FIRST_CONNECTION_MS) }).catch(ignore);

  return {
    get connected() {
      return redis.status === 'ready';
    },
    get: (key) => redis.get(key).catch(ignore),
    set: (key, value) => void redis.set(key, value, 'EX', EXPIRY_S).catch(ignore),
    async delete(keys) {
      const batches: Promise<unknown>[] = [];
      for (let at = 0; at < keys.length; at += KEYS_PER_DELETE) {
        batches.push(redis.unlink(keys.slice(at, at + KEYS_PER_DELETE)).catch(ignore));
      }
      await Promise.all(batches);
    },
    close: () => redis.disconnect(),
  };
}

import { once } from 'node:events';
import { isIP } from 'node:net';
import { Redis } from 'ioredis';
import type { Log } from '../log.js';
import { messageOf } from '../problem.js';

const EXPIRY_S = 24 * 60 * 60;
const KEYS_PER_DELETE = 1000;
const FIRST_CONNECTION_MS = 1000;
/** How long a caller waits for a command. The commands that open a connection may take longer. */
const WAIT_MS = 250;
const SILENCE_MS = 2000;
const LOG_AGAIN_MS = 60_000;

/** A cache that is allowed to fail: no call throws, and none waits long. */
export interface SharedCache {
  readonly connected: boolean;
  /** The commands so far that Redis refused, or did not answer in time. */
  readonly errors: number;
  get(key: string): Promise<string | null>;
  set(key: string, value: string): void;
  delete(keys: readonly string[]): Promise<void>;
  close(): void;
}

export async function openRedis(url: string, log: Log): Promise<SharedCache> {
  const redis = await connect(url, log);
  let errors = 0;
  const loggedAt = new Map<string, number>();
  const report = (command: string, error: unknown): null => {
    errors++;
    if (performance.now() - (loggedAt.get(command) ?? -Infinity) < LOG_AGAIN_MS) return null;
    loggedAt.set(command, performance.now());
    log.warn({ command, cause: messageOf(error) }, 'a Redis command failed; compiling goes on without it');
    return null;
  };

  const attempt = async <Result>(command: string, send: () => Promise<Result>): Promise<Result | null> => {
    // A lost connection has a log line and a metric of its own.
    if (redis.status !== 'ready') return null;
    let timer: NodeJS.Timeout | undefined;
    const late = new Promise<never>((_resolve, reject) => {
      timer = setTimeout(() => reject(new Error(`no answer within ${WAIT_MS} ms`)), WAIT_MS);
    });
    return Promise.race([send(), late])
      .catch((error: unknown) => report(command, error))
      .finally(() => clearTimeout(timer));
  };

  return {
    get connected() {
      return redis.status === 'ready';
    },
    get errors() {
      return errors;
    },
    get: (key) => attempt('GET', () => redis.get(key)),
    set: (key, value) => void attempt('SET', () => redis.set(key, value, 'EX', EXPIRY_S)),
    async delete(keys) {
      const batches: Promise<unknown>[] = [];
      for (let at = 0; at < keys.length; at += KEYS_PER_DELETE) {
        batches.push(attempt('UNLINK', () => redis.unlink(keys.slice(at, at + KEYS_PER_DELETE))));
      }
      await Promise.all(batches);
    },
    close: () => redis.disconnect(),
  };
}

/** Returns within a second, connected or not, and goes on trying. */
async function connect(url: string, log: Log): Promise<Redis> {
  const { protocol, hostname } = new URL(url);
  const isName = !isIP(hostname) && !hostname.startsWith('[');
  // By default a command waits for a dead server for over a minute.
  const redis = new Redis(url, {
    // ioredis does not name the server in the handshake, and a proxy in front of several needs that.
    ...(protocol === 'rediss:' && isName && { tls: { servername: hostname } }),
    enableOfflineQueue: false,
    maxRetriesPerRequest: 0,
    socketTimeout: SILENCE_MS,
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
  await once(redis, 'ready', { signal: AbortSignal.timeout(FIRST_CONNECTION_MS) }).catch(() => {});
  return redis;
}

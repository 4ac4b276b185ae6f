import { rmSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import type { Api } from './http/api.js';
import { buildApp } from './app.js';
import type { SharedCache } from '../cache/redis.js';
import { openCatalog } from '../catalog/catalog.js';
import { generateKey } from '../catalog/keys.js';
import { countTokens, DEFAULT_ENCODING } from '../compiler/tokens/tokenizer.js';
import type { Log } from '../log.js';
import { messageOf } from '../problem.js';
import type { Database } from '../store/database.js';
import { banner } from './banner.js';
import { EXIT } from '../../cli/exit-codes.js';
import { localFiles, readLocalFile, writeLocalFile } from './local-files.js';
import { openLog } from './log.js';
import { AdminKey, dataFolder, readSettings, type Settings } from './settings.js';
import { stopGracefully } from './stop.js';
import { tuneRuntime } from './fast-path/tune-runtime.js';

const BAD_URL = 'the URL is not valid. In a password, write # as %23, / as %2F and ? as %3F.';

/** Starts the service. What can go wrong at the start is thrown as an error with a one-line message. */
export async function serve({ demo = false }: { demo?: boolean }): Promise<void> {
  tuneRuntime();
  const settings = readSettings(process.env);
  const folder = dataFolder(process.env);
  const files = localFiles(folder);
  const log = openLog(settings.LOG_LEVEL);

  const where = settings.DATABASE_URL ? 'The database at DATABASE_URL' : `The data folder ${folder}`;
  const unusable = failWith(`${where} cannot be used`);
  const database = await openDatabase(settings, folder).catch(unusable);
  const adminKey = settings.PROMPTC_ADMIN_KEY ?? keptAdminKey(files.key);
  const sharedCache = await openSharedCache(settings, log);
  const maxStaleMs = settings.PROMPTC_MAX_STALE_S * 1000;
  const catalog = await openCatalog({ database, sharedCache, adminKey, maxStaleMs, demo, log }).catch(unusable);
  const app = await buildApp(catalog, log);
  // The first caller should not be the one who waits for the vocabulary to load.
  countTokens('', DEFAULT_ENCODING);

  const close = async (): Promise<void> => {
    await app.close();
    catalog.follower.stop();
    sharedCache?.close();
    if (database.exclusive) rmSync(files.url, { force: true });
    await database.close();
  };
  const url = await listen(app, settings).catch((error: unknown) => close().then(() => Promise.reject(error)));
  if (database.exclusive) writeLocalFile(files.url, url);

  log.info({ url }, 'listening');
  const stop = stopGracefully(app.server, log, close);
  void database.lost?.then((cause) => {
    const advice = 'No acknowledged write is lost. Mend that, and start promptc again.';
    process.stderr.write(`promptc: ${where} can no longer be used: ${messageOf(cause)}. ${advice}\n`);
    stop(EXIT.refused);
  });

  const keyFile = settings.PROMPTC_ADMIN_KEY ? undefined : files.key;
  const hasDemo = catalog.follower.snapshot.app('demo') !== undefined;
  const signInKey = process.stderr.isTTY ? adminKey : undefined;
  process.stderr.write(banner({ url, keyFile, hasDemo, askedForDemo: demo, signInKey }));
}

function failWith(what: string): (error: unknown) => never {
  return (error) => {
    const cause = (error as Error).cause ?? error;
    const isBadUrl = (cause as NodeJS.ErrnoException).code === 'ERR_INVALID_URL';
    throw new Error(`${what}: ${isBadUrl ? BAD_URL : messageOf(cause)}`);
  };
}

/** Each driver is loaded only if it is used. */
async function openDatabase({ DATABASE_URL }: Settings, folder: string): Promise<Database> {
  if (DATABASE_URL) return (await import('../store/postgres.js')).openPostgres(DATABASE_URL);
  return (await import('../store/embedded.js')).openEmbedded(folder);
}

async function openSharedCache({ REDIS_URL }: Settings, log: Log): Promise<SharedCache | undefined> {
  if (!REDIS_URL) return undefined;
  const { openRedis } = await import('../cache/redis.js');
  return openRedis(REDIS_URL, log).catch(failWith('The cache at REDIS_URL cannot be used'));
}

function keptAdminKey(path: string): string {
  const key = readLocalFile(path) ?? generateKey();
  const fault = AdminKey.safeParse(key).error?.issues[0];
  if (fault) throw new Error(`The key in ${path} ${fault.message}. Delete the file to get a new key.`);
  writeLocalFile(path, key);
  return key;
}

async function listen(app: Api, { HOST: host, PORT: port }: Settings): Promise<string> {
  try {
    await app.listen({ host, port });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EADDRINUSE') {
      throw new Error(`Port ${port} on ${host} is in use. Stop what holds it, or set PORT to another.`);
    }
    throw new Error(`Cannot listen on ${host}:${port} (${messageOf(error)}). Check HOST and PORT.`);
  }
  const reachable = ['0.0.0.0', '::'].includes(host) ? '127.0.0.1' : host;
  return `http://${reachable.includes(':') ? `[${reachable}]` : reachable}:${(app.server.address() as AddressInfo).port}`;
}

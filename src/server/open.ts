import type { SharedCache } from '../cache/redis.js';
import { LEASE, openCatalog, type Catalog, type Lease } from '../catalog/catalog.js';
import { generateKey } from '../catalog/keys.js';
import { createCompiler } from '../compiler/compile.js';
import type { Log } from '../log.js';
import { messageOf } from '../problem.js';
import type { Database } from '../store/database.js';
import { buildApp, type Timeouts } from './app.js';
import type { Api } from './http/api.js';
import { localFiles, readLocalFile, writeLocalFile } from './local-files.js';
import { AdminKey, type Settings } from './settings.js';

const BAD_URL = 'the URL is not valid. In a password, write # as %23, / as %2F and ? as %3F.';

/** What no environment variable sets. */
export interface ServerOptions {
  readonly demo?: boolean;
  readonly lease?: Lease;
  readonly timeouts?: Timeouts;
}

export interface Server {
  readonly app: Api;
  readonly catalog: Catalog;
  readonly database: Database;
  readonly adminKey: string;
  readonly close: () => Promise<void>;
}

/** Wires the service together, short of listening. What can go wrong is thrown as an error with a one-line message. */
export async function openServer(
  settings: Settings,
  folder: string,
  log: Log,
  { demo = false, lease = LEASE, timeouts }: ServerOptions = {},
): Promise<Server> {
  const unusable = failWith(`${describeStore(settings, folder)} cannot be used`);
  const database = await openDatabase(settings, folder).catch(unusable);
  const adminKey = settings.PROMPTC_ADMIN_KEY ?? keptAdminKey(localFiles(folder).key);
  const sharedCache = await openSharedCache(settings, log);
  const maxStaleMs = settings.PROMPTC_MAX_STALE_S * 1000;
  const compiler = createCompiler();
  const catalog = await openCatalog({ compiler, lease, database, sharedCache, adminKey, maxStaleMs, demo, log }).catch(
    unusable,
  );
  const app = await buildApp(catalog, compiler, log, timeouts);
  const close = async (): Promise<void> => {
    await app.close();
    catalog.follower.stop();
    sharedCache?.close();
    await database.close();
  };
  return { app, catalog, database, adminKey, close };
}

export function describeStore({ DATABASE_URL }: Settings, folder: string): string {
  return DATABASE_URL ? 'The database at DATABASE_URL' : `The data folder ${folder}`;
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

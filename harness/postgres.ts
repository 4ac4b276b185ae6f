import { execFile } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { Child, findProgram, freePort } from './process.js';

const DEBIAN_VERSIONS = '/usr/lib/postgresql';
const NOBODY = 65_534;

/** Spawn options for Postgres and PgBouncer, which refuse to run as root. */
export const notAsRoot = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;

const debianFolders = fs.existsSync(DEBIAN_VERSIONS)
  ? fs.readdirSync(DEBIAN_VERSIONS).map((version) => join(DEBIAN_VERSIONS, version, 'bin'))
  : [];
const initdb = findProgram('initdb', debianFolders.reverse());

/** Where `postgres`, `pg_dump` and the like are; undefined if Postgres is not installed. */
export const postgresFolder = initdb && dirname(fs.realpathSync(initdb));

export interface Postgres {
  readonly url: string;
  readonly port: number;
  readonly folder: string;
  /** The current server process. */
  child: Child;
  /** Runs one of Postgres's programs, such as `pg_dump`, in the server's folder, and returns what it printed. */
  run(program: string, ...args: string[]): Promise<string>;
  /** Runs SQL, in the database at `url` if one is given, and returns the rows as text. */
  sql(text: string, url?: string): Promise<string>;
  /** Starts it again, on the same port and data, after `child.stop('SIGINT')`. */
  start(): Promise<void>;
  remove(): Promise<void>;
}

/** A throwaway server on loopback. */
export async function startPostgres({ standbyOf }: { standbyOf?: Postgres } = {}): Promise<Postgres> {
  if (!postgresFolder) throw new Error('Postgres is not installed.');
  const folder = fs.mkdtempSync(join(tmpdir(), 'promptc-postgres-'));
  if (notAsRoot) fs.chownSync(folder, notAsRoot.uid, notAsRoot.gid);
  const options = { ...notAsRoot, cwd: folder };
  const run: Postgres['run'] = async (program, ...args) =>
    (await promisify(execFile)(join(postgresFolder, program), args, options)).stdout;
  if (standbyOf) await run('pg_basebackup', '-D', folder, '-d', standbyOf.url, '-R', '-c', 'fast', '--no-sync');
  else await run('initdb', '-D', folder, '-U', 'promptc', '-A', 'trust', '-E', 'UTF8', '--no-locale', '--no-sync');

  const port = await freePort();
  const launch = async (): Promise<Child> => {
    const child = new Child(
      join(postgresFolder, 'postgres'),
      ['-D', folder, '-h', '127.0.0.1', '-p', `${port}`, '-k', ''],
      options,
      'SIGQUIT',
    );
    await child.waitUntil(() => /ready to accept (read.only )?connections/.test(child.output));
    return child;
  };
  const server: Postgres = {
    url: `postgres://promptc@127.0.0.1:${port}/postgres`,
    port,
    folder,
    run,
    sql: async (text, url = server.url) => (await run('psql', '-XAtc', text, url)).trim(),
    child: await launch(),
    async start() {
      server.child = await launch();
    },
    async remove() {
      await server.child.stop('SIGQUIT');
      fs.rmSync(folder, { recursive: true, force: true });
    },
  };
  return server;
}

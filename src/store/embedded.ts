import fs from 'node:fs';
import { join } from 'node:path';
import { PGlite, type PGliteOptions, type Transaction } from '@electric-sql/pglite';
import { NodeFS } from '@electric-sql/pglite/nodefs';
import { flush, lockDataFolder } from './data-folder.js';
import type { Database, Session } from './database.js';

/** Made by the build. Unpacking it takes a fraction of the time and memory that initdb does. */
export const BLANK_CLUSTER = new URL('blank-cluster.tar.gz', import.meta.url);

const SETTINGS = ['wal_sync_method=fsync', 'shared_buffers=8MB', 'max_wal_size=16MB'];
const START_PARAMETERS = [
  // -F turns fsync off.
  ...PGlite.defaultStartParams.filter((parameter) => parameter !== '-F'),
  ...SETTINGS.flatMap((setting) => ['-c', setting]),
];

const CHECKPOINT_BYTES = 4 * 1024 * 1024;
const CHECKPOINT_IS_DUE = `select from pg_control_checkpoint() where pg_current_wal_lsn() - redo_lsn > ${CHECKPOINT_BYTES}`;

interface EmscriptenFiles {
  NODEFS: { stream_ops: { fsync?: (stream: { node: unknown }) => number }; realPath(node: unknown): string };
}

/** PGlite's file system ignores fsync. This one obeys it, so Postgres itself flushes each commit and checkpoint. */
class DurableFiles extends NodeFS {
  flushes = 0;

  override async init(...parameters: Parameters<NodeFS['init']>): ReturnType<NodeFS['init']> {
    const { emscriptenOpts } = await super.init(...parameters);
    const obeyFsync = (module: unknown): void => {
      const { NODEFS } = module as EmscriptenFiles;
      NODEFS.stream_ops.fsync = ({ node }) => {
        flush(NODEFS.realPath(node));
        this.flushes++;
        return 0;
      };
    };
    return { emscriptenOpts: { ...emscriptenOpts, preRun: [obeyFsync, ...(emscriptenOpts.preRun ?? [])] } };
  }
}

export async function openEmbedded(folder: string): Promise<Database> {
  const unlock = lockDataFolder(folder);
  const [cluster, unfinished] = [join(folder, 'db'), join(folder, 'db.unfinished')];
  const options: PGliteOptions = { startParams: START_PARAMETERS };
  // A first start that was cut short has acknowledged nothing, so it can begin again.
  if (fs.existsSync(unfinished) || !fs.existsSync(cluster)) {
    fs.writeFileSync(unfinished, '');
    flush(folder);
    fs.rmSync(cluster, { recursive: true, force: true });
    options.loadDataDir = new Blob([fs.readFileSync(BLANK_CLUSTER)], { type: 'application/gzip' });
  }
  const files = new DurableFiles(cluster);
  const db = await PGlite.create({ ...options, fs: files });
  if (options.loadDataDir) {
    for (const path of ['', ...fs.readdirSync(cluster, { recursive: true, encoding: 'utf8' })])
      flush(join(cluster, path));
    fs.rmSync(unfinished);
    flush(folder);
  }

  const sessionOn = (target: PGlite | Transaction): Session => ({
    query: async <Row>(sql: string, parameters?: unknown[]) => (await target.query<Row>(sql, parameters)).rows,
  });
  // PGlite has no checkpointer process, so left alone its write-ahead log would grow until it is closed.
  const withCheckpoint = async <Result>(work: () => Promise<Result>): Promise<Result> => {
    const { flushes } = files;
    const result = await work();
    if (files.flushes > flushes && (await db.query(CHECKPOINT_IS_DUE)).rows.length > 0) await db.exec('checkpoint');
    return result;
  };
  return {
    exclusive: true,
    query: (sql, parameters) => withCheckpoint(() => sessionOn(db).query(sql, parameters)),
    transaction: (work) =>
      withCheckpoint(() => db.transaction((tx) => work({ ...sessionOn(tx), script: (sql) => tx.exec(sql) }))),
    close: () => db.close().finally(unlock),
  };
}

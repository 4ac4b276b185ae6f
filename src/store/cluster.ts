import fs from 'node:fs';
import { join } from 'node:path';
import { PGlite, type PGliteOptions } from '@electric-sql/pglite';
import { NodeFS } from '@electric-sql/pglite/nodefs';
import { builtFile } from '../package.js';
import { flush } from './data-folder.js';

/** Made by the build. Unpacking it takes a fraction of the time and memory that initdb does. */
export const BLANK_CLUSTER = builtFile('src/store/blank-cluster.tar.gz');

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

export interface Cluster {
  query(sql: string, parameters?: unknown[]): Promise<unknown[]>;
  script(sql: string): Promise<void>;
  close(): Promise<void>;
}

/** PGlite's file system ignores fsync. This one obeys it, so Postgres itself flushes each commit and checkpoint. */
class DurableFiles extends NodeFS {
  flushes = 0;

  constructor(
    folder: string,
    private readonly onLogLine: (line: string) => void,
  ) {
    super(folder);
  }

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
    const preRun = [obeyFsync, ...(emscriptenOpts.preRun ?? [])];
    return { emscriptenOpts: { ...emscriptenOpts, preRun, printErr: this.onLogLine } };
  }
}

/**
 * Opens PGlite on a data folder, in this thread. Where Postgres would end its process, as when it cannot write its log,
 * PGlite loops for ever. So `giveUp` is called first, and must not return.
 */
export async function openCluster(folder: string, giveUp: (cause: Error) => never): Promise<Cluster> {
  const [cluster, unfinished] = [join(folder, 'db'), join(folder, 'db.unfinished')];
  const options: PGliteOptions = { startParams: START_PARAMETERS };
  // A first start that was cut short has acknowledged nothing, so it can begin again.
  if (fs.existsSync(unfinished) || !fs.existsSync(cluster)) {
    fs.writeFileSync(unfinished, '');
    flush(folder);
    fs.rmSync(cluster, { recursive: true, force: true });
    options.loadDataDir = new Blob([fs.readFileSync(BLANK_CLUSTER)], { type: 'application/gzip' });
  }
  const files = new DurableFiles(cluster, (line) => {
    const cause = /^[^[]*\[\d+\] (?:PANIC|FATAL): +(.*)/.exec(line)?.[1];
    if (cause) giveUp(new Error(cause));
  });
  const db = await PGlite.create({ ...options, fs: files });
  if (options.loadDataDir) {
    for (const path of ['', ...fs.readdirSync(cluster, { recursive: true, encoding: 'utf8' })])
      flush(join(cluster, path));
    fs.rmSync(unfinished);
    flush(folder);
  }

  // PGlite has no checkpointer process, so left alone its write-ahead log would grow until it is closed.
  const checkpointIfDue = async (): Promise<void> => {
    if ((await db.query(CHECKPOINT_IS_DUE)).rows.length > 0) await db.exec('checkpoint');
  };
  return {
    async query(sql, parameters) {
      const { flushes } = files;
      const { rows } = await db.query(sql, parameters);
      // The commit stands even if this fails, and the next one tries again.
      if (files.flushes > flushes) await checkpointIfDue().catch(() => {});
      return rows;
    },
    async script(sql) {
      await db.exec(sql);
    },
    close: () => db.close(),
  };
}

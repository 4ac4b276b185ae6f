import { BlockCache } from '../cache/block-cache.js';
import type { SharedCache } from '../cache/redis.js';
import type { Compiler } from '../compiler/compile.js';
import type { Log } from '../log.js';
import { ChangeLog } from '../store/change-log.js';
import type { Database } from '../store/database.js';
import { prepareDatabase } from '../store/prepare.js';
import { Bundles } from './bundle/bundles.js';
import { seed } from './bundle/seed.js';
import { Documents } from './documents.js';
import { Feed } from './feed/feed.js';
import { Keys } from './keys.js';
import { Labels } from './labels.js';
import { Follower } from './read/follower.js';
import { Past } from './read/past.js';
import { Tests } from './tests.js';
import { Checker } from './write/checker.js';
import { outdatedBlockKeys } from './write/outdated-blocks.js';
import { Reporter } from './write/reporter.js';
import { Writer } from './write/writer.js';

/** The two sides of the freshness guarantee: no write is acknowledged while a replica may still trust an older snapshot. */
export interface Lease {
  readonly trustMs: number;
  readonly writerWaitMs: number;
}

/** The writer's 10 ms more cover timers that fire early, and clocks that run at slightly different speeds. */
export const LEASE: Lease = { trustMs: 250, writerWaitMs: 260 };

export interface CatalogOptions {
  readonly compiler: Compiler;
  readonly lease: Lease;
  readonly database: Database;
  readonly sharedCache: SharedCache | undefined;
  readonly adminKey: string;
  readonly maxStaleMs: number;
  readonly demo: boolean;
  readonly log: Log;
}

export interface Catalog {
  readonly follower: Follower;
  readonly blocks: BlockCache;
  readonly checker: Checker;
  /** For dry runs, impacts and tests on request. They can take long, and a viewer can ask for them, so no write may wait behind them. */
  readonly dryRunChecker: Checker;
  readonly past: Past;
  readonly feed: Feed;
  readonly documents: Documents;
  readonly labels: Labels;
  readonly bundles: Bundles;
  readonly keys: Keys;
  readonly tests: Tests;
}

/** Migrates the database, seeds it if it is new, and starts following it. */
export async function openCatalog({
  compiler,
  lease,
  database,
  sharedCache,
  adminKey,
  maxStaleMs,
  demo,
  log,
}: CatalogOptions): Promise<Catalog> {
  await prepareDatabase(database, log);
  const changeLog = new ChangeLog(database);
  // Of replicas that start together, one wins and the others read what it wrote.
  if ((await changeLog.newestStamp()) === undefined) await changeLog.append(undefined, seed(demo).changes);

  const follower = new Follower(changeLog, lease.trustMs, maxStaleMs, log);
  await follower.start();
  const blocks = new BlockCache(compiler.tagBlocks, sharedCache);
  const [checker, tester, dryRunChecker] = [new Checker(compiler), new Checker(compiler), new Checker(compiler)];
  const writer = new Writer(changeLog, follower, checker, tester, lease.writerWaitMs, async ({ before, after }) =>
    blocks.delete(await outdatedBlockKeys(before, after, compiler.tagSets)),
  );
  const past = new Past(changeLog, follower);
  const reporter = new Reporter(writer, follower, dryRunChecker);
  return {
    follower,
    blocks,
    checker,
    dryRunChecker,
    past,
    feed: new Feed(follower, past),
    documents: new Documents(writer, past),
    labels: new Labels(writer, reporter, past),
    bundles: new Bundles(reporter, past),
    keys: new Keys(writer, adminKey),
    tests: new Tests(dryRunChecker, past),
  };
}

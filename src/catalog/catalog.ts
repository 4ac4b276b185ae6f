import { BlockCache } from '../cache/block-cache.js';
import type { SharedCache } from '../cache/redis.js';
import type { Log } from '../log.js';
import { ChangeLog } from '../store/change-log.js';
import type { Database } from '../store/database.js';
import { prepareDatabase } from '../store/prepare.js';
import { Bundles } from './bundle/bundles.js';
import { Checker } from './write/checker.js';
import { Documents } from './documents.js';
import { Follower } from './read/follower.js';
import { Keys } from './keys.js';
import { Labels } from './labels.js';
import { Past } from './read/past.js';
import { seed } from './bundle/seed.js';
import { Writer } from './write/writer.js';

export interface CatalogOptions {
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
  /** For dry runs and impacts. They can take long, and a viewer can ask for them, so no write may wait behind them. */
  readonly planChecker: Checker;
  readonly past: Past;
  readonly documents: Documents;
  readonly labels: Labels;
  readonly bundles: Bundles;
  readonly keys: Keys;
}

/** Migrates the database, seeds it if it is new, and starts following it. */
export async function openCatalog({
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

  const follower = new Follower(changeLog, maxStaleMs, log);
  await follower.start();
  const blocks = new BlockCache(sharedCache);
  const [checker, planChecker] = [new Checker(), new Checker()];
  const writer = new Writer(changeLog, follower, blocks, checker);
  const past = new Past(changeLog, follower);
  const documents = new Documents(writer, past);
  return {
    follower,
    blocks,
    checker,
    planChecker,
    past,
    documents,
    labels: new Labels(writer, documents),
    bundles: new Bundles(writer, planChecker, past),
    keys: new Keys(writer, adminKey),
  };
}

import { setTimeout as sleep } from 'node:timers/promises';
import { boundedQueue, overloaded } from '../../capacity/queue.js';
import type { Visit } from '../../capacity/visit.js';
import type { ChangeLog } from '../../store/change-log.js';
import type { Follower } from '../read/follower.js';
import type { Snapshot } from '../read/snapshot.js';
import type { Checker } from './checker.js';
import type { Staged, Staging } from './stage.js';

/** For a write's wait in the queue, and its races with other replicas. */
const TURN_TIMEOUT_MS = 10_000;

/** Decides on the changes, given the newest configuration. It runs again if another replica writes first. */
export type Decide = (snapshot: Snapshot) => Staging | Promise<Staging>;

export class Writer {
  readonly #inTurn = boundedQueue('writes', 1, 512);

  constructor(
    private readonly changeLog: ChangeLog,
    private readonly follower: Follower,
    private readonly checker: Checker,
    /** How long it takes until no replica trusts a snapshot from before a write. */
    private readonly leaseWaitMs: number,
    private readonly forgetOutdated: (staged: Staged) => Promise<void>,
  ) {}

  /** Returns once the changes are durable and in force on every replica. If its client leaves first, it may be dropped. */
  async write(decide: Decide, visit: Visit): Promise<Staged> {
    const deadline = performance.now() + TURN_TIMEOUT_MS;
    const staged = await this.#inTurn(() => this.#commit(decide, visit, deadline), visit.signal);
    // A write that changed nothing waits too: it may be the retry of one that committed a moment ago.
    const leasesRunOut = this.changeLog.exclusive ? undefined : sleep(this.leaseWaitMs);
    await Promise.all([leasesRunOut, this.forgetOutdated(staged)]);
    return staged;
  }

  async #commit(decide: Decide, visit: Visit, deadline: number): Promise<Staged> {
    const { changeLog, follower } = this;
    while (performance.now() < deadline) {
      const { outage } = follower;
      if (outage) throw outage;
      const staged = await this.checker.stage(await decide(await follower.sync()), visit);
      const { before, after, changes, replaces } = staged;
      if (changes.length === 0) return staged;
      const won = await (replaces && before.head
        ? changeLog.replace(before.head, changes)
        : changeLog.append(before.head, changes));
      if (won && changeLog.exclusive) follower.adopt(after);
      if (won) return staged;
    }
    throw overloaded('writes');
  }
}

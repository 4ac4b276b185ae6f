import { setTimeout as sleep } from 'node:timers/promises';
import { stopsWrite, type TestResult } from '../../../schemas/problem.js';
import { boundedQueue, overloaded } from '../../capacity/queue.js';
import type { ChangeLog } from '../../store/change-log.js';
import type { Follower } from '../read/follower.js';
import type { Snapshot } from '../read/snapshot.js';
import { checkAuthority, requireRole } from './authority.js';
import type { Checker } from './checker.js';
import { checkRevision, type WriteContext } from './preconditions.js';
import { asForced, type Staged, type Staging } from './stage.js';
import { testFailed, Verdict } from './verdict.js';

/** For a write's wait in the queue, and its races with other replicas. */
const TURN_TIMEOUT_MS = 10_000;
/** For running its tests again, while other writes keep changing what they read. */
const TESTING_TIMEOUT_MS = 60_000;

/** Decides on the changes, given the newest configuration. It runs again if another write comes first. */
export type Decide = (snapshot: Snapshot) => Staging | Promise<Staging>;

export interface Tested extends Staged {
  readonly tests: TestResult[];
}

export class Writer {
  readonly #inTurn = boundedQueue('writes', 1, 512);
  /** Each one that waits here keeps two snapshots. */
  readonly #testInTurn = boundedQueue('writes with tests', 1, 128);

  constructor(
    private readonly changeLog: ChangeLog,
    private readonly follower: Follower,
    private readonly checker: Checker,
    /** Its worker is not the checker's, which a write may need while it holds the queue. */
    private readonly tester: Checker,
    /** How long it takes until no replica trusts a snapshot from before a write. */
    private readonly leaseWaitMs: number,
    private readonly forgetOutdated: (staged: Staged) => Promise<void>,
  ) {}

  /** Returns once the changes are durable and in force on every replica. If its client leaves first, it may be dropped. */
  async write(decide: Decide, context: WriteContext): Promise<Tested> {
    if (context.force) requireRole(context, 'admin', 'Writing with force');
    const written = await this.#testAndCommit(decide, context);
    // A write that changed nothing waits too: it may be the retry of one that committed a moment ago.
    const leasesRunOut = this.changeLog.exclusive ? undefined : sleep(this.leaseWaitMs);
    await Promise.all([leasesRunOut, this.forgetOutdated(written)]);
    return written;
  }

  /** A write that has tests to run leaves the queue for them, and then takes a new turn. */
  async #testAndCommit(decide: Decide, context: WriteContext): Promise<Tested> {
    const { visit } = context;
    const verdict = new Verdict();
    let untested: Staged | undefined;
    for (const giveUpAt = performance.now() + TESTING_TIMEOUT_MS; performance.now() < giveUpAt;) {
      const deadline = performance.now() + TURN_TIMEOUT_MS;
      const turn = await this.#inTurn(() => this.#commit(decide, context, verdict, untested, deadline), visit.signal);
      if ('tests' in turn) return turn;
      untested = turn;
      await this.#testInTurn(() => this.tester.runTrials(turn, verdict, visit), visit.signal);
    }
    throw overloaded('writes');
  }

  /** Gives the staged write back, uncommitted, if the verdict lacks one of its trials. */
  async #commit(
    decide: Decide,
    context: WriteContext,
    verdict: Verdict,
    earlier: Staged | undefined,
    deadline: number,
  ): Promise<Staged | Tested> {
    const { changeLog, follower } = this;
    while (performance.now() < deadline) {
      const { outage } = follower;
      if (outage) throw outage;
      const snapshot = await follower.sync();
      checkRevision(context, snapshot.revision);
      let staged =
        earlier?.before === snapshot ? earlier : await this.checker.stage(await decide(snapshot), context.visit);
      await checkAuthority(staged, context.role);
      if ((await verdict.pending(staged.trials)).length > 0) return staged;
      const tests = await verdict.results(staged.trials);
      if (tests.some(stopsWrite)) {
        if (!context.force) throw testFailed(tests);
        staged = asForced(staged);
      }

      const { before, after, changes, replaces } = staged;
      if (changes.length === 0) return { ...staged, tests };
      const won = await (replaces && before.head
        ? changeLog.replace(before.head, changes)
        : changeLog.append(before.head, changes));
      if (won && changeLog.exclusive) follower.adopt(after);
      if (won) return { ...staged, tests };
    }
    throw overloaded('writes');
  }
}

import type { Log } from '../log.js';
import { messageOf, Problem } from '../problem.js';
import { overloaded } from '../queue.js';
import { StoreUnavailable, type ChangeLog } from '../store/change-log.js';
import { Snapshot } from './snapshot.js';

/** A replica trusts its memory for this long after it last asked Postgres, and a writer waits this long to answer. */
export const LEASE_MS = 250;
const POLL_MS = 80;
/** Postgres counts as out of reach after this many polls without an answer: about 1 s, or 5 s while it sends changes. */
const PATIENCE = { asking: 12, fetching: 60 };
/** A longer gap between polls means that this process was paused, which says nothing about Postgres. */
const PAUSE_MS = 1000;
const MOST_WAITING = 4096;

export interface View {
  readonly snapshot: Snapshot;
  /** Postgres is out of reach, so there may be changes that the snapshot lacks. */
  readonly stale: boolean;
}

/** Keeps a snapshot in step with the history, and knows when it can be trusted. */
export class Follower {
  #view: View = { snapshot: Snapshot.EMPTY, stale: false };
  /** When the last question that Postgres answered was sent. */
  #confirmedAt = -Infinity;
  #syncing: Promise<void> | undefined;
  #fetching = false;
  #silentPolls = 0;
  #lastPollAt = performance.now();
  #lastFailure: unknown;
  #reportedOutage = false;
  #waiting: (() => void)[] = [];
  #timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly changeLog: ChangeLog,
    private readonly maxStaleMs: number,
    private readonly log: Log,
  ) {}

  async start(): Promise<void> {
    await this.sync();
    this.#lastPollAt = performance.now();
    if (!this.changeLog.exclusive) this.#timer = setInterval(() => this.#poll(), POLL_MS).unref();
  }

  stop(): void {
    clearInterval(this.#timer);
  }

  get snapshot(): Snapshot {
    return this.#view.snapshot;
  }

  get leaseAgeMs(): number {
    return this.changeLog.exclusive ? 0 : performance.now() - this.#confirmedAt;
  }

  get outOfReach(): boolean {
    const patience = this.#fetching ? PATIENCE.fetching : PATIENCE.asking;
    return this.#silentPolls > patience && performance.now() - this.#lastPollAt < PAUSE_MS;
  }

  /** Holds every write that was acknowledged before this call, or says that it is stale. No I/O while the lease lasts. */
  view(): View | Promise<View> {
    return this.leaseAgeMs < LEASE_MS ? this.#view : this.#awaitLease(performance.now());
  }

  /** Brings the snapshot up to date, with a question asked after this call. */
  async sync(): Promise<Snapshot> {
    // An earlier question may have timed out only because this process was paused, or have met a dead connection.
    await this.#syncing?.catch((error: unknown) => (this.outOfReach ? Promise.reject(error) : undefined));
    await this.#startSync();
    return this.snapshot;
  }

  /** For the only writer of an embedded store, which need not ask what it has just written. */
  adopt(snapshot: Snapshot): void {
    this.#view = { snapshot, stale: false };
  }

  async #awaitLease(askedAt: number): Promise<View> {
    if (this.#lastFailure === undefined) void this.#startSync();
    while (this.#confirmedAt + LEASE_MS <= askedAt) {
      if (this.outOfReach) return this.#staleView();
      if (this.#waiting.length >= MOST_WAITING) throw overloaded('requests');
      await new Promise<void>((resolve) => this.#waiting.push(resolve));
    }
    return this.#view;
  }

  #staleView(): View {
    if (this.leaseAgeMs <= this.maxStaleMs) return { snapshot: this.snapshot, stale: true };
    throw new Problem('unavailable', 'Postgres has been out of reach for longer than PROMPTC_MAX_STALE_S. Try again.');
  }

  #poll(): void {
    const now = performance.now();
    this.#silentPolls = now - this.#lastPollAt < PAUSE_MS ? this.#silentPolls + 1 : 0;
    this.#lastPollAt = now;
    if (this.outOfReach && !this.#reportedOutage) {
      this.#reportedOutage = true;
      const cause = this.#lastFailure instanceof StoreUnavailable ? this.#lastFailure.cause : this.#lastFailure;
      this.log.error({ cause: messageOf(cause ?? 'no answer') }, 'Postgres is out of reach; compiles are marked stale');
    }
    void this.#startSync();
    this.#wake();
  }

  #startSync(): Promise<void> {
    if (this.#syncing) return this.#syncing;
    const syncing = this.#catchUp().finally(() => {
      this.#syncing = undefined;
      this.#fetching = false;
      this.#wake();
    });
    syncing.catch((error: unknown) => (this.#lastFailure = error));
    return (this.#syncing = syncing);
  }

  async #catchUp(): Promise<void> {
    const askedAt = performance.now();
    const { snapshot } = this;
    const stamp = await this.changeLog.newestStamp();
    if (stamp === undefined || stamp !== snapshot.head?.stamp) {
      this.#fetching = true;
      const newer = snapshot.head ? await this.changeLog.after(snapshot.head) : [];
      // Nothing newer, and yet another stamp: the database was restored, and holds another history.
      const next = newer.length > 0 ? snapshot.advance(newer) : Snapshot.EMPTY.advance(await this.changeLog.state());
      // A store always has a first revision, so an empty one is in the middle of a restore.
      if (!next.head) throw new StoreUnavailable('the history is empty');
      this.adopt(next);
    }
    if (this.#reportedOutage) this.log.info('Postgres is back');
    [this.#confirmedAt, this.#silentPolls, this.#lastFailure, this.#reportedOutage] = [askedAt, 0, undefined, false];
  }

  #wake(): void {
    for (const resolve of this.#waiting.splice(0)) resolve();
  }
}

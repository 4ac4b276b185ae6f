import { overloaded } from '../../capacity/queue.js';
import type { Log } from '../../log.js';
import { messageOf, Problem } from '../../problem.js';
import type { ChangeLog } from '../../store/change-log.js';
import { StoreUnavailable } from '../../store/failures.js';
import { Snapshot } from './snapshot.js';

const POLL_MS = 80;
/** Postgres counts as out of reach after this many polls without an answer: about 1 s, or 5 s while it sends changes. */
const PATIENCE = { asking: 12, fetching: 60 };
/** A longer gap between polls means that this process was paused, which says nothing about Postgres. */
const PAUSE_MS = 1000;
/** A failed poll closes its connection, so during an outage only one in this many is sent. */
const POLLS_PER_RETRY = 3;
const MOST_WAITING = 4096;

const NO_ANSWER = new StoreUnavailable('no answer');

export interface Held {
  readonly snapshot: Snapshot;
  /** Why Postgres cannot confirm the snapshot, which is then stale: there may be changes that it lacks. */
  readonly outage?: StoreUnavailable;
}

/** Keeps a snapshot in step with the history, and knows when it can be trusted. */
export class Follower {
  #held: Held = { snapshot: Snapshot.EMPTY };
  /** When the last question that Postgres answered was sent. */
  #confirmedAt = -Infinity;
  #syncing: Promise<void> | undefined;
  #fetching = false;
  #silentPolls = 0;
  #lastPollAt = performance.now();
  #lastFailure: StoreUnavailable | undefined;
  #reportedOutage = false;
  #waiting: (() => void)[] = [];
  #timer: NodeJS.Timeout | undefined;
  readonly #listeners: (() => void)[] = [];

  constructor(
    private readonly changeLog: ChangeLog,
    /** How long it trusts its snapshot after it last asked Postgres. */
    private readonly leaseMs: number,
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
    return this.#held.snapshot;
  }

  get leaseAgeMs(): number {
    return this.changeLog.exclusive ? 0 : performance.now() - this.#confirmedAt;
  }

  /** Why Postgres counts as out of reach, if it does. */
  get outage(): StoreUnavailable | undefined {
    const patience = this.#fetching ? PATIENCE.fetching : PATIENCE.asking;
    if (this.#silentPolls <= patience || performance.now() - this.#lastPollAt >= PAUSE_MS) return undefined;
    return this.#lastFailure ?? NO_ANSWER;
  }

  /** Holds every write that was acknowledged before this call, or says that it is stale. No I/O while the lease lasts. */
  fresh(): Held | Promise<Held> {
    return this.leaseAgeMs <= this.leaseMs ? this.#held : this.#awaitLease(performance.now());
  }

  /** Brings the snapshot up to date, with a question asked after this call. */
  async sync(): Promise<Snapshot> {
    // An earlier question may have timed out only because this process was paused, or have met a dead connection.
    await this.#syncing?.catch((error: unknown) => (this.outage ? Promise.reject(error) : undefined));
    await this.#startSync();
    return this.snapshot;
  }

  /** For the only writer of an embedded store, which need not ask what it has just written. */
  adopt(snapshot: Snapshot): void {
    this.#held = { snapshot };
    this.#tell();
  }

  /** The listener hears of each new snapshot, and of the start of an outage. */
  onChange(listener: () => void): void {
    this.#listeners.push(listener);
  }

  #tell(): void {
    for (const listener of this.#listeners) listener();
  }

  async #awaitLease(askedAt: number): Promise<Held> {
    if (this.#lastFailure === undefined) void this.#startSync();
    while (this.#confirmedAt + this.leaseMs < askedAt) {
      const { outage } = this;
      if (outage) return this.#stale(outage);
      if (this.#waiting.length >= MOST_WAITING) throw overloaded('requests');
      await new Promise<void>((resolve) => this.#waiting.push(resolve));
    }
    return this.#held;
  }

  #stale(outage: StoreUnavailable): Held {
    if (this.leaseAgeMs <= this.maxStaleMs) return { snapshot: this.snapshot, outage };
    throw new Problem('unavailable', `${outage.summary}, and PROMPTC_MAX_STALE_S has run out. Try again.`);
  }

  #poll(): void {
    const now = performance.now();
    this.#silentPolls = now - this.#lastPollAt < PAUSE_MS ? this.#silentPolls + 1 : 0;
    this.#lastPollAt = now;
    const { outage } = this;
    if (outage && !this.#reportedOutage) {
      this.#reportedOutage = true;
      this.log.error({ cause: messageOf(outage.cause) }, `${outage.summary}; compiles are marked stale`);
      this.#tell();
    }
    if (!outage || this.#silentPolls % POLLS_PER_RETRY === 0) void this.#startSync();
    this.#wake();
  }

  #startSync(): Promise<void> {
    if (this.#syncing) return this.#syncing;
    const syncing = this.#catchUp().finally(() => {
      this.#syncing = undefined;
      this.#fetching = false;
      this.#wake();
    });
    syncing.catch((error: unknown) => {
      this.#lastFailure = error instanceof StoreUnavailable ? error : new StoreUnavailable(error);
    });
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
      // Replacing a new store's first revision is how an exported history is restored, and loses nothing.
      if (newer.length === 0 && snapshot.revision > 1) {
        const revisions = { from: snapshot.revision, to: next.revision };
        this.log.warn(revisions, 'the history was rewound, as by a restore or a failover; some writes are gone');
      }
      this.adopt(next);
    }
    if (this.#reportedOutage) this.log.info('Postgres is back');
    [this.#confirmedAt, this.#silentPolls, this.#lastFailure, this.#reportedOutage] = [askedAt, 0, undefined, false];
  }

  #wake(): void {
    for (const resolve of this.#waiting.splice(0)) resolve();
  }
}

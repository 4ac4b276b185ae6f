import { setTimeout as sleep } from 'node:timers/promises';
import type { CompileResult } from '../schemas/compile-result.js';
import { messageOf } from '../src/problem.js';
import type { Reply } from './client.js';
import { Counter } from './counter.js';
import type { Fleet } from './fleet.js';
import { Ledger, type Violation } from './ledger.js';
import { until } from './process.js';
import { ReleasedCounter } from './released-counter.js';
import type { Service } from './service.js';

const RETRY_MS = 100;
/** Writers that all wait out the same lease would otherwise fall into step with the polls. */
const MOST_JITTER_MS = 40;
/** One counter goes live as it is written, one through a rollout, and one through a release to all. */
const RELEASES = [undefined, [50, 100], [100]];

export interface Pace {
  readonly readersPerReplica: number;
  readonly readPauseMs: number;
}

interface Lane {
  readonly counter: Counter;
  ledger: Ledger;
  /** The value to write, until it is acknowledged. */
  next: number;
}

/**
 * Writes through every replica and reads from every replica, all at once, and notes each breach of the guarantee.
 * Each replica's writer counts up a counter of its own, and repeats a write until it is acknowledged.
 */
export class FreshnessCheck {
  readonly violations: Violation[] = [];
  readonly figures = { reads: 0, staleReads: 0, candidateReads: 0, refusedWrites: 0, writeMs: [] as number[] };
  /** The highest that was acknowledged. */
  revision = 0;

  readonly #lanes: Lane[];
  readonly #probes = new Set<Promise<void>>();
  #stopWriting: () => Promise<void> = async () => {};
  #stopReading: () => Promise<void> = async () => {};

  private constructor(private readonly fleet: Fleet) {
    this.#lanes = fleet.replicas.map((_replica, index) => {
      const id = `counter${index}`;
      const percents = RELEASES[index % RELEASES.length];
      const counter = percents ? new ReleasedCounter(id, percents) : new Counter(id);
      return { counter, ledger: this.#newLedger(counter), next: 1 };
    });
  }

  static async start(fleet: Fleet, pace: Pace = { readersPerReplica: 1, readPauseMs: 15 }): Promise<FreshnessCheck> {
    const check = new FreshnessCheck(fleet);
    for (const [index, lane] of check.#lanes.entries()) {
      await until('The first write was refused.', () => check.#write(lane, fleet.replica(index)));
    }
    check.startWriting();
    check.#stopReading = repeat(fleet.replicas.length * pace.readersPerReplica, async (reader) => {
      for (const lane of check.#lanes) {
        await check.#read(lane, fleet.replica(reader));
        if (pace.readPauseMs > 0) await sleep(pace.readPauseMs);
      }
    });
    return check;
  }

  startWriting(): void {
    this.#stopWriting = repeat(this.#lanes.length, async (index) => {
      const lane = this.#lanes[index] as Lane;
      if (await this.#write(lane, this.fleet.replica(index))) this.#probe(lane);
      await sleep(Math.random() * MOST_JITTER_MS);
    });
  }

  /** Waits for more acknowledged writes: through every replica, unless told which. */
  async progress(writes = 2, through: readonly number[] = [...this.#lanes.keys()]): Promise<void> {
    const goals = this.#lanes.map(({ next }, index) => (through.includes(index) ? next + writes : 0));
    await until('Writes are not being acknowledged.', () =>
      this.#lanes.every(({ next }, index) => next >= (goals[index] ?? 0)),
    );
  }

  /** Holds what was acknowledged and read against the stored history. Reading goes on. */
  async stopWritingAndAudit(): Promise<void> {
    await this.#stopWriting();
    for (const [index, { counter, ledger }] of this.#lanes.entries()) {
      ledger.audit(await counter.history(this.fleet.replica(index)));
    }
  }

  /** Before a restore, which is meant to take acknowledged writes back. */
  forget(): void {
    this.revision = 0;
    for (const lane of this.#lanes) lane.ledger = this.#newLedger(lane.counter);
  }

  async stop(): Promise<void> {
    await Promise.all([this.#stopReading(), this.#stopWriting()]);
    await Promise.all(this.#probes);
    await this.stopWritingAndAudit();
  }

  #newLedger({ id }: Counter): Ledger {
    return new Ledger(id, (violation) => this.violations.push(violation));
  }

  async #write(lane: Lane, replica: Service): Promise<boolean> {
    const sentAt = performance.now();
    const reply = await this.#answer(replica, lane.counter.write(replica, lane.next), 503);
    if (!reply) {
      this.figures.refusedWrites++;
      return false;
    }
    this.figures.writeMs.push(performance.now() - sentAt);
    this.revision = Math.max(this.revision, (reply.body as { revision: number }).revision);
    lane.ledger.acknowledge(lane.next++);
    for (const { ledger } of this.#lanes) ledger.reach(this.revision);
    return true;
  }

  /** The hardest moment: straight after an acknowledgement, on every replica, paused ones included. */
  #probe(lane: Lane): void {
    for (const replica of this.fleet.replicas) {
      const probe = this.#read(lane, replica).finally(() => this.#probes.delete(probe));
      this.#probes.add(probe);
    }
  }

  async #read(lane: Lane, replica: Service): Promise<void> {
    const { counter, ledger } = lane;
    const judge = ledger.beginRead();
    const reply = await this.#answer(replica, counter.compile(replica));
    if (!reply) return;
    const { prompt, revision, rollout, stale = false } = reply.body as CompileResult;
    this.figures.reads++;
    if (stale) this.figures.staleReads++;
    if (rollout === 'candidate') this.figures.candidateReads++;
    // A read that spans a restore may rightly see either history.
    if (lane.ledger === ledger) judge({ values: counter.valuesIn(prompt), revision, rollout, stale });
  }

  /** Undefined, after a short rest, unless it is a 200. */
  async #answer(replica: Service, call: Promise<Reply>, allowedStatus?: number): Promise<Reply | undefined> {
    try {
      const reply = await call;
      if (reply.status === 200) return reply;
      if (reply.status !== allowedStatus) {
        this.violations.push({ kind: 'failed request', detail: `${reply.status} ${JSON.stringify(reply.body)}` });
      }
    } catch (error) {
      const detail = messageOf((error as Error).cause ?? error);
      if (!this.fleet.wasEnded(replica)) this.violations.push({ kind: 'failed request', detail });
    }
    return sleep(RETRY_MS, undefined);
  }
}

/** Runs `step` over and over in several loops, and returns the function that ends them. */
function repeat(loops: number, step: (loop: number) => Promise<void>): () => Promise<void> {
  const stop = new AbortController();
  const running = Array.from({ length: loops }, async (_, loop) => {
    while (!stop.signal.aborted) await step(loop);
  });
  return async () => {
    stop.abort();
    await Promise.all(running);
  };
}

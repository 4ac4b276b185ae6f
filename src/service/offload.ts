import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { Kind } from '../../schemas/bundle.js';
import { Snapshot } from '../catalog/snapshot.js';
import { Problem } from '../problem.js';
import { boundedQueue } from '../queue.js';
import type { Change } from '../store/change.js';
import type { Answer, Job } from './jobs.js';
import type { Assignment, Verdict } from './worker.js';

const JOB_TIMEOUT_MS = 20_000;
const IDLE_MS = 60_000;

/** Runs heavy jobs on a second thread, so that one caller's megabyte does not hold up everyone else. */
export class Offload {
  readonly #inTurn = boundedQueue('large requests', 1, 64);
  #worker: Worker | undefined;
  /** What the worker's copy of the configuration holds. */
  #sent = Snapshot.EMPTY;
  #idleTimer: NodeJS.Timeout | undefined;

  run(job: Job, snapshot: Snapshot, past: readonly Change<'prompt'>[]): Promise<Answer> {
    return this.#inTurn(async () => {
      const verdict = await this.#send({ job, past, ...difference(this.#sent, snapshot) }, snapshot);
      if ('problem' in verdict) throw new Problem(...verdict.problem);
      return verdict.answer;
    });
  }

  /** The next job starts a new thread. */
  stop(): void {
    clearTimeout(this.#idleTimer);
    void this.#worker?.terminate();
    [this.#worker, this.#sent] = [undefined, Snapshot.EMPTY];
  }

  async #send(assignment: Assignment, snapshot: Snapshot): Promise<Verdict> {
    clearTimeout(this.#idleTimer);
    const worker = (this.#worker ??= new Worker(new URL('worker.js', import.meta.url)));
    const signal = AbortSignal.timeout(JOB_TIMEOUT_MS);
    try {
      worker.postMessage(assignment);
      this.#sent = snapshot;
      const [verdict] = (await once(worker, 'message', { signal })) as [Verdict];
      // The thread holds a tokenizer and caches of its own, which most servers seldom need.
      this.#idleTimer = setTimeout(() => this.stop(), IDLE_MS).unref();
      return verdict;
    } catch (error) {
      this.stop();
      if (!signal.aborted) throw error;
      throw new Problem(
        'limit_exceeded',
        `This request took more than ${JOB_TIMEOUT_MS / 1000} s of work. Send less at once.`,
      );
    }
  }
}

/** The changes that turn one snapshot into the other. A replay or a restore can go backwards, and then starts anew. */
function difference(from: Snapshot, to: Snapshot): Pick<Assignment, 'changes' | 'fromEmpty'> {
  const kinds = Kind.options.filter((kind) => kind !== 'key' && from.records[kind] !== to.records[kind]);
  const fromEmpty =
    !to.head || kinds.some((kind) => [...from.records[kind].keys()].some((id) => !to.records[kind].has(id)));
  const known = fromEmpty ? Snapshot.EMPTY : from;
  const changes = (fromEmpty ? Kind.options : kinds).flatMap((kind) =>
    [...to.records[kind].values()].filter((change: Change) => known.records[kind].get(change.id) !== change),
  );
  // The last change gives a snapshot its revision.
  return { fromEmpty, changes: to.head && to !== from ? [...changes, to.head] : changes };
}

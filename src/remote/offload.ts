import { boundedQueue, type Queue } from '../capacity/queue.js';
import { Problem } from '../problem.js';
import type { Functions } from './messages.js';
import { Crash, Remote } from './remote.js';

const WORK_LIMIT_MS = 20_000;
/** Starting a new worker takes about this long, so work that nobody waits for may go on that much longer. */
const GRACE_MS = 500;
const IDLE_MS = 60_000;
const MOST_WAITING = 1024;

/** Runs heavy work in a worker process, one piece at a time, so that one caller's megabyte does not hold up everyone else. */
export class Offload<Api extends Functions> {
  readonly #inTurn: Queue = boundedQueue('large requests', 1, MOST_WAITING);
  #worker: Remote<Api> | undefined;
  #idleTimer: NodeJS.Timeout | undefined;

  constructor(private readonly file: URL) {}

  /** `work` has the worker to itself. It is a new one if the last was ended, and so may have lost what it was told. */
  run<Result>(
    work: (worker: Remote<Api>) => Promise<Result>,
    signal: AbortSignal,
    limitMs = WORK_LIMIT_MS,
  ): Promise<Result> {
    return this.#inTurn(async () => {
      clearTimeout(this.#idleTimer);
      const worker = (this.#worker = this.#worker?.running ? this.#worker : Remote.process<Api>(this.file));
      const timers = [setTimeout(() => worker.stop(tooMuch(`more than ${limitMs / 1000} s of work`)), limitMs)];
      const abandon = (): void => void timers.push(setTimeout(() => worker.stop(signal.reason as Error), GRACE_MS));
      signal.addEventListener('abort', abandon);
      try {
        return await work(worker);
      } catch (error) {
        // Node aborts when its heap is full, and Linux kills when the machine is.
        const ranOut = error instanceof Crash && (error.ending === 'SIGABRT' || error.ending === 'SIGKILL');
        throw ranOut ? tooMuch('more memory than this replica has') : error;
      } finally {
        signal.removeEventListener('abort', abandon);
        timers.forEach(clearTimeout);
        // The worker holds a tokenizer and caches of its own, which most servers seldom need.
        this.#idleTimer = setTimeout(() => worker.stop(), IDLE_MS).unref();
      }
    }, signal);
  }
}

function tooMuch(what: string): Problem {
  return new Problem('limit_exceeded', `This request took ${what}. Send less at once.`);
}

import { Problem } from './problem.js';
import { boundedQueue, type Queue } from './queue.js';
import { Thread, type Functions } from './thread.js';

const WORK_LIMIT_MS = 20_000;
/** Starting a new thread takes about this long, so work that nobody waits for may go on that much longer. */
const GRACE_MS = 500;
const IDLE_MS = 60_000;
const MOST_WAITING = 1024;

/** Runs heavy work on another thread, one piece at a time, so that one caller's megabyte does not hold up everyone else. */
export class Offload<Api extends Functions> {
  readonly #inTurn: Queue = boundedQueue('large requests', 1, MOST_WAITING);
  #thread: Thread<Api> | undefined;
  #idleTimer: NodeJS.Timeout | undefined;

  constructor(private readonly file: URL) {}

  /** `work` has the thread to itself. It is a new one if the last was ended, and so may have lost what it was told. */
  run<Result>(
    work: (thread: Thread<Api>) => Promise<Result>,
    signal: AbortSignal,
    limitMs = WORK_LIMIT_MS,
  ): Promise<Result> {
    return this.#inTurn(async () => {
      clearTimeout(this.#idleTimer);
      const thread = (this.#thread = this.#thread?.running ? this.#thread : new Thread<Api>(this.file));
      const timers = [setTimeout(() => thread.stop(tooMuch(`more than ${limitMs / 1000} s of work`)), limitMs)];
      const abandon = (): void => void timers.push(setTimeout(() => thread.stop(signal.reason as Error), GRACE_MS));
      signal.addEventListener('abort', abandon);
      try {
        return await work(thread);
      } catch (error) {
        const ranOut = (error as NodeJS.ErrnoException).code === 'ERR_WORKER_OUT_OF_MEMORY';
        throw ranOut ? tooMuch('more memory than this replica has') : error;
      } finally {
        signal.removeEventListener('abort', abandon);
        timers.forEach(clearTimeout);
        // The thread holds a tokenizer and caches of its own, which most servers seldom need.
        this.#idleTimer = setTimeout(() => thread.stop(), IDLE_MS).unref();
      }
    }, signal);
  }
}

function tooMuch(what: string): Problem {
  return new Problem('limit_exceeded', `This request took ${what}. Send less at once.`);
}

import { Problem } from '../problem.js';

/** A task whose signal is aborted while it waits leaves the queue. One that has started goes on. */
export type Queue = <Result>(task: () => Promise<Result>, signal?: AbortSignal) => Promise<Result>;

export function overloaded(what: string): Problem {
  return new Problem('unavailable', `Too many ${what} are waiting. Try again in a moment.`);
}

/**
 * Runs tasks a few at a time, and refuses more rather than let the wait grow without end. The bytes that they hold are
 * bounded by their requests' shares of memory, since nothing of a task is kept once it has run or left. (p-limit keeps
 * those that left, and p-queue the results of those that ran.)
 */
export function boundedQueue(what: string, concurrency: number, mostWaiting: number): Queue {
  const waiting = new Set<() => void>();
  let running = 0;

  const turn = (signal: AbortSignal | undefined): Promise<void> =>
    new Promise((resolve, reject) => {
      const leave = (): void => {
        waiting.delete(start);
        reject(signal?.reason as Error);
      };
      const start = (): void => {
        waiting.delete(start);
        signal?.removeEventListener('abort', leave);
        resolve();
      };
      waiting.add(start);
      signal?.addEventListener('abort', leave);
    });

  return async (task, signal) => {
    signal?.throwIfAborted();
    if (running < concurrency) running++;
    else if (waiting.size < mostWaiting) await turn(signal);
    else throw overloaded(what);
    try {
      return await task();
    } finally {
      const [startNext] = waiting;
      if (startNext) startNext();
      else running--;
    }
  };
}

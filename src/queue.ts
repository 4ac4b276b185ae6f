import PQueue from 'p-queue';
import { Problem } from './problem.js';

/** A task whose signal is aborted while it waits leaves the queue. One that has started goes on. */
export type Queue = <Result>(task: () => Promise<Result>, signal?: AbortSignal) => Promise<Result>;

export function overloaded(what: string): Problem {
  return new Problem('unavailable', `Too many ${what} are waiting. Try again in a moment.`);
}

/**
 * Runs tasks a few at a time, and refuses more rather than let the wait grow without end. The bytes that they hold are
 * bounded by their requests' shares of memory.
 */
export function boundedQueue(what: string, concurrency: number, mostWaiting: number): Queue {
  const queue = new PQueue({ concurrency });
  return async (task, signal) => {
    signal?.throwIfAborted();
    if (queue.size >= mostWaiting) throw overloaded(what);
    // Given the signal itself, the library would also give a running task's place to the next.
    const waiting = new AbortController();
    const leave = (): void => waiting.abort(signal?.reason);
    signal?.addEventListener('abort', leave);
    return queue.add(
      () => {
        signal?.removeEventListener('abort', leave);
        return task();
      },
      { signal: waiting.signal },
    );
  };
}

import pLimit from 'p-limit';
import { Problem } from './problem.js';

export type Queue = <Result>(task: () => Promise<Result>) => Promise<Result>;

export function overloaded(what: string): Problem {
  return new Problem('unavailable', `Too many ${what} are waiting. Try again in a moment.`);
}

/** Runs tasks a few at a time, and refuses more rather than let the wait grow without end. */
export function boundedQueue(what: string, concurrency: number, mostWaiting: number): Queue {
  const limit = pLimit(concurrency);
  return (task) => (limit.pendingCount >= mostWaiting ? Promise.reject(overloaded(what)) : limit(task));
}

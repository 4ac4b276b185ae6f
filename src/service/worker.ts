import { parentPort } from 'node:worker_threads';
import type { ProblemCode } from '../../schemas/problem.js';
import { Snapshot, withPast } from '../catalog/snapshot.js';
import { Problem, type ProblemExtras } from '../problem.js';
import type { Change } from '../store/change.js';
import { runJob, type Answer, type Job } from './jobs.js';

export interface Assignment {
  readonly job: Job;
  /** What brings the worker's copy of the configuration up to date. */
  readonly changes: readonly Change[];
  readonly fromEmpty: boolean;
  readonly past: readonly Change<'prompt'>[];
}

export type Verdict = { answer: Answer } | { problem: [code: ProblemCode, detail: string, extras: ProblemExtras] };

let snapshot = Snapshot.EMPTY;

parentPort?.on('message', ({ job, changes, fromEmpty, past }: Assignment) => {
  snapshot = (fromEmpty ? Snapshot.EMPTY : snapshot).advance(changes);
  let verdict: Verdict;
  try {
    verdict = { answer: runJob(job, withPast(snapshot, past)) };
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    verdict = { problem: [error.code, error.message, error.extras] };
  }
  parentPort?.postMessage(verdict);
});

import { Mirror } from '../../catalog/read/mirror.js';
import { View } from '../../catalog/read/view.js';
import { answerCalls } from '../../remote/answer-calls.js';
import type { Change } from '../../store/change.js';
import type { Answer, Job, Needs, Task } from './jobs.js';
import { Standalone } from './standalone.js';

const jobs = new Standalone();
const mirror = new Mirror();
/** Kept from `read` to `answer`, while the main thread finds what it needs. */
let task: Task | undefined;

const calls = {
  advance: mirror.advance,
  read(job: Job, bytes: Buffer): Needs {
    task = undefined;
    task = jobs.read(job, bytes);
    return task.needs;
  },
  answer(job: Job, past: readonly Change<'prompt'>[]): Promise<Answer<Buffer>> {
    const { request } = task as Task;
    task = undefined;
    return jobs.answer(job, request, View.of(mirror.snapshot, request, past));
  },
};
export type EngineCalls = typeof calls;

answerCalls(calls);

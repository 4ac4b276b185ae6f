import { BlockCache, blockKey } from '../../cache/block-cache.js';
import { Mirror } from '../../catalog/read/mirror.js';
import { View } from '../../catalog/read/view.js';
import { createCompiler } from '../../compiler/compile.js';
import { answerCalls } from '../../remote/answer-calls.js';
import type { Change } from '../../store/change.js';
import { isCheck, Jobs, type Answer, type Job, type Needs, type Task } from './jobs.js';

const compiler = createCompiler();
const jobs = new Jobs(compiler);
const mirror = new Mirror();
const blocks = new BlockCache(compiler.tagBlocks, undefined);
/** Kept from `read` to `answer`, while the main thread finds what it needs. */
let task: Task | undefined;

async function answer(job: Job, past: readonly Change<'prompt'>[]): Promise<Answer> {
  const { request } = task as Task;
  const view = View.of(mirror.snapshot, request, past);
  task = undefined;
  if (isCheck(job)) return jobs.check(job, request, view);
  const plan = compiler.plan(request, view);
  return jobs.compile(job, view, plan, await blocks.get(blockKey(request.chatAppId, plan.tags), plan.tags, undefined));
}

const calls = {
  advance: mirror.advance,
  read(job: Job, bytes: Buffer): Needs {
    task = undefined;
    task = jobs.read(job, bytes);
    return task.needs;
  },
  async answer(job: Job, past: readonly Change<'prompt'>[]): Promise<Answer<Buffer>> {
    const { body, compiled } = await answer(job, past);
    return { body: Buffer.from(body, 'latin1'), compiled };
  },
};
export type EngineCalls = typeof calls;

answerCalls(calls);

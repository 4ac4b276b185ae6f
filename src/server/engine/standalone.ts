import type { CompileRequest } from '../../../schemas/compile-request.js';
import { BlockCache, blockKey } from '../../cache/block-cache.js';
import type { View } from '../../catalog/read/view.js';
import { createCompiler } from '../../compiler/compile.js';
import { writeBytes } from '../../compiler/tokens/byte-string.js';
import { isCheck, Jobs, type Answer, type Job } from './jobs.js';

/** Does jobs from start to end with a compiler of its own, and no Redis: in a worker, and in a client. */
export class Standalone extends Jobs {
  readonly #blocks: BlockCache;

  constructor() {
    super(createCompiler());
    this.#blocks = new BlockCache(this.compiler.tagBlocks, undefined);
  }

  async answer(job: Job, request: CompileRequest, view: View): Promise<Answer<Buffer>> {
    const { body, compiled } = isCheck(job) ? this.check(job, request, view) : await this.#compile(job, request, view);
    return { body: writeBytes(body), compiled };
  }

  async #compile(job: Job, request: CompileRequest, view: View): Promise<Answer> {
    const plan = this.compiler.plan(request, view);
    const block = await this.#blocks.get(blockKey(request.chatAppId, plan.tags), plan.tags, undefined);
    return this.compile(job, view, plan, block);
  }
}

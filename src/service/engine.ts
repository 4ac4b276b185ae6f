import type { CompileRequest } from '../../schemas/compile-request.js';
import { blockKey, type CachedBlock, type CacheResult } from '../cache/block-cache.js';
import type { Catalog } from '../catalog/catalog.js';
import { withPast, type Snapshot } from '../catalog/snapshot.js';
import { compilePlan } from '../compiler/compile.js';
import { Effort, EffortExceeded } from '../compiler/effort.js';
import { planCompile } from '../compiler/plan.js';
import { andThen, type Eventually } from '../eventually.js';
import { memoize } from '../memoize.js';
import type { Change } from '../store/change.js';
import { answerOf, runJob, type Answer, type CheckJob, type CompileJob } from './jobs.js';
import { Offload } from './offload.js';

/** Characters read and written on the main thread: about 20 ms of work if none was seen before. */
const MAIN_THREAD_EFFORT = 256 * 1024;
const MAIN_THREAD_CHECK_LENGTH = 96 * 1024;
const NO_PAST: readonly Change<'prompt'>[] = [];

const lengthOf = memoize((document: object) => JSON.stringify(document).length);

export interface CompileAnswer extends Answer {
  readonly cache: CacheResult;
}

/** Gives the pure compiler what it needs from the catalog, and picks the thread. A warm compile never awaits. */
export class Engine {
  readonly #offload = new Offload();

  constructor(private readonly catalog: Catalog) {}

  compile(job: CompileJob, current: Snapshot): Eventually<CompileAnswer> {
    return this.#withSources(job.request, current, (snapshot, past) => {
      const plan = planCompile(job.request, withPast(snapshot, past));
      const { chatAppId, features } = job.request;
      // Redis holds only an app's own, current tags: the one key that a write knows to delete.
      const shareable = snapshot === current && !features?.tags && !plan.phases.tagSetter;
      const cached = this.catalog.blocks.get(
        blockKey(chatAppId, plan.tags),
        plan.tags,
        shareable ? snapshot.origin : undefined,
      );

      return andThen(cached, ({ block, from: cache }: CachedBlock): Eventually<CompileAnswer> => {
        try {
          const { body, compiled } = answerOf(compilePlan(plan, block, new Effort(MAIN_THREAD_EFFORT)), job);
          return { body, compiled, cache };
        } catch (error) {
          if (!(error instanceof EffortExceeded)) throw error;
          return this.#offload.run(job, snapshot, past).then((answer) => ({ ...answer, cache }));
        }
      });
    });
  }

  check(job: CheckJob, current: Snapshot, bodyBytes: number): Eventually<Answer> {
    const request: CompileRequest = job.request;
    return this.#withSources(request, current, (snapshot, past) => {
      const config = withPast(snapshot, past);
      const stored = request.promptRef && config.prompt(request.promptRef.name, request.promptRef)?.body;
      const length = bodyBytes + (stored ? lengthOf(stored) : 0);
      try {
        if (length <= MAIN_THREAD_CHECK_LENGTH) return runJob(job, config, new Effort(MAIN_THREAD_EFFORT));
      } catch (error) {
        if (!(error instanceof EffortExceeded)) throw error;
      }
      return this.#offload.run(job, snapshot, past);
    });
  }

  stop(): void {
    this.#offload.stop();
  }

  #withSources<Result>(
    request: CompileRequest,
    current: Snapshot,
    work: (snapshot: Snapshot, past: readonly Change<'prompt'>[]) => Eventually<Result>,
  ): Eventually<Result> {
    const { past } = this.catalog;
    return andThen(request.revision == null ? current : past.snapshotAt(request.revision, current), (snapshot) =>
      request.promptRef?.version === undefined
        ? work(snapshot, NO_PAST)
        : past.promptsFor(request, snapshot).then((prompts) => work(snapshot, prompts)),
    );
  }
}

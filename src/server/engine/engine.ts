import type { CompileRequest } from '../../../schemas/compile-request.js';
import type { Caller } from '../../../schemas/keys.js';
import { blockKey } from '../../cache/block-cache.js';
import { Effort, TOO_HEAVY } from '../../capacity/effort.js';
import { heapBytes } from '../../capacity/memory.js';
import type { Visit } from '../../capacity/visit.js';
import type { Catalog } from '../../catalog/catalog.js';
import { updateMirror } from '../../catalog/read/mirror.js';
import type { Snapshot } from '../../catalog/read/snapshot.js';
import { View } from '../../catalog/read/view.js';
import { requireRole } from '../../catalog/write/authority.js';
import { selectorOf } from '../../compiler/plan/stored-prompt.js';
import type { Bytes } from '../../compiler/tokens/byte-string.js';
import { andThen, type Eventually } from '../../eventually.js';
import { Offload } from '../../remote/offload.js';
import type { Change } from '../../store/change.js';
import type { EngineCalls } from './engine-worker.js';
import { isCheck, type Answer, type Job, type Jobs, type Needs } from './jobs.js';

/** What a compile was made from. It is filled in before compiling, so that one which fails can be traced too. */
export interface Served {
  app?: string;
  prompt?: string;
  label?: string;
  version?: number;
  revision?: number;
}

/** A request as it arrived. */
export interface Order {
  readonly job: Job;
  readonly bytes: Buffer;
  readonly caller: Caller;
  readonly visit: Visit;
  readonly served: Served;
}

interface Sources {
  readonly snapshot: Snapshot;
  readonly past: readonly Change<'prompt'>[];
}

const NO_PAST: Sources['past'] = [];

/** Gives the pure compiler what it needs from the catalog, and moves heavy work to a worker. A warm compile never awaits. */
export class Engine {
  readonly #offload = new Offload<EngineCalls>(new URL('engine-worker.js', import.meta.url));

  constructor(
    private readonly catalog: Catalog,
    private readonly jobs: Jobs,
  ) {}

  answer(order: Order): Eventually<Answer<Bytes>> {
    return andThen<Answer | typeof TOO_HEAVY, Answer<Bytes>>(this.#tryHere(order), (answer) =>
      answer === TOO_HEAVY ? this.#inWorker(order) : answer,
    );
  }

  #tryHere(order: Order): Eventually<Answer | typeof TOO_HEAVY> {
    const { job, bytes, visit } = order;
    const { jobs } = this;
    const effort = new Effort();
    const task = effort.attempt(() => jobs.read(job, bytes));
    if (task === TOO_HEAVY) return task;
    const { request, needs } = task;

    const sources = this.#sources(needs, order);
    return andThen(sources instanceof Promise ? holding(sources, request, visit) : sources, (found) => {
      const view = viewFor(needs, found, order);
      const { snapshot } = view;
      if (isCheck(job)) return effort.attempt(() => jobs.check(job, request, view));
      return effort.attempt(() => {
        const plan = jobs.compiler.plan(request, view);
        // Redis holds only an app's own, current tags: the keys that a write knows to delete.
        const shareable =
          snapshot === this.catalog.follower.snapshot && !request.features?.tags && !plan.phases.tagSetter;
        const key = blockKey(request.chatAppId, plan.tags);
        const cached = this.catalog.blocks.get(key, plan.tags, shareable ? snapshot.origin : undefined);
        if (!(cached instanceof Promise)) return jobs.compile(job, view, plan, cached);
        return holding(cached, request, visit).then((block) =>
          effort.attempt(() => jobs.compile(job, view, plan, block)),
        );
      });
    });
  }

  /** While it waits its turn, a request holds only its bytes. They are read in the worker. */
  #inWorker(order: Order): Promise<Answer<Buffer>> {
    const { job, bytes, visit } = order;
    visit.hold(bytes.length);
    return this.#offload.run(async (worker) => {
      const needs = await worker.call('read', job, bytes);
      const sources = await this.#sources(needs, order);
      await updateMirror(worker, viewFor(needs, sources, order).snapshot);
      return worker.call('answer', job, sources.past);
    }, visit.signal);
  }

  #sources({ revision, pinned }: Needs, { caller, visit }: Order): Eventually<Sources> {
    const { past, follower } = this.catalog;
    // The lease was checked when the request came, and the current snapshot is at least that fresh.
    const current = follower.snapshot;
    if (revision !== undefined) requireRole(caller, 'viewer', 'A compile at a past revision');
    return andThen(revision === undefined ? current : past.snapshotAt(revision, current, visit), (snapshot) =>
      pinned
        ? past.promptsFor(pinned, snapshot, visit).then((prompts) => ({ snapshot, past: prompts }))
        : { snapshot, past: NO_PAST },
    );
  }
}

function viewFor(needs: Needs, { snapshot, past }: Sources, { served }: Order): View {
  const view = View.of(snapshot, needs, past);
  const { chatAppId, promptRef } = needs;
  served.app = chatAppId ?? undefined;
  served.prompt = promptRef?.name;
  served.label = view.label;
  served.version = promptRef ? view.prompt(promptRef.name, selectorOf(promptRef, view.label))?.version : undefined;
  served.revision = view.revision;
  return view;
}

/** A request that has to wait does so as parsed JSON, which takes more memory than its bytes. */
function holding<Value>(pending: Promise<Value>, request: CompileRequest, visit: Visit): Promise<Value> {
  // If there is no room, nothing else will wait for it.
  pending.catch(() => {});
  visit.hold(heapBytes(request));
  return pending;
}

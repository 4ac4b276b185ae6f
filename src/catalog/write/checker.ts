import type { JsonObject } from '../../../schemas/json.js';
import type { TestReport, TestRequest } from '../../../schemas/tests.js';
import { Effort, TOO_HEAVY } from '../../capacity/effort.js';
import { checkRoom, heapBytes } from '../../capacity/memory.js';
import { slicer } from '../../capacity/slices.js';
import type { Visit } from '../../capacity/visit.js';
import type { Compiler } from '../../compiler/compile.js';
import { Offload } from '../../remote/offload.js';
import type { Remote } from '../../remote/remote.js';
import type { Change } from '../../store/change.js';
import { difference, sendInParts, updateMirror } from '../read/mirror.js';
import type { Snapshot } from '../read/snapshot.js';
import { checkDocument } from './check-document.js';
import type { CheckerCalls } from './checker-worker.js';
import type { Edit } from './edit.js';
import { effectsOf, type Effects } from './impact.js';
import type { Staged, Staging } from './stage.js';
import type { Verdict } from './verdict.js';
import { readWriteBody, unpack, type BodyName } from './write-bodies.js';

/** Effects and tests cover every app or prompt, so they get longer than the work on one. */
const WHOLE_STORE_LIMIT_MS = 60_000;
/** Copying more at once would hold up the main thread. */
const TRIALS_PER_CALL = 1000;
/** With its outcome and its result. */
const TRIAL_BYTES = 1000;

/**
 * Does the work on a write that could hold up compiles: here if it is light, else in a worker. Writes have one of their
 * own, so that they never wait behind large compiles.
 */
export class Checker {
  readonly #offload = new Offload<CheckerCalls>(new URL('checker-worker.js', import.meta.url));

  constructor(private readonly compiler: Compiler) {}

  async readBody(name: BodyName, bytes: Buffer, visit: Visit): Promise<JsonObject> {
    const body = new Effort().attempt(() => readWriteBody(name, bytes));
    if (body !== TOO_HEAVY) {
      visit.hold(heapBytes(body));
      return body;
    }
    const packed = await this.#offload.run((worker) => worker.call('readBody', name, bytes), visit.signal);
    visit.hold(packed.heapBytes);
    return unpack(packed);
  }

  /** What `stageAtOnce` gives, with room for other requests in between. */
  async stage(staging: Staging, visit: Visit): Promise<Staged> {
    const { signal } = visit;
    const pause = slicer();
    let step = staging.next();
    for (; !step.done; step = staging.next()) {
      if (step.value) await this.#check(step.value, signal);
      await pause();
      signal.throwIfAborted();
    }
    const { before, after, trials } = step.value;
    if (after.bytes > before.bytes) checkRoom(after.bytes);
    visit.hold(trials.length * TRIAL_BYTES);
    return step.value;
  }

  async effects({ before, after }: Staged, label: string | undefined, { signal }: Visit): Promise<Effects> {
    const effects = new Effort().attempt(() => effectsOf(before, after, label, this.compiler));
    if (effects !== TOO_HEAVY) return effects;
    return this.#between(before, after, signal, (worker) => worker.call('effects', label));
  }

  /** Runs those that the verdict lacks, and records their outcomes in it. */
  async runTrials(
    { before, restored = before, after, trials }: Staged,
    verdict: Verdict,
    { signal }: Visit,
  ): Promise<void> {
    const pending = await verdict.pending(trials);
    if (pending.length === 0) return;
    await this.#between(restored, after, signal, async (worker) => {
      for (let start = 0; start < pending.length; start += TRIALS_PER_CALL) {
        const some = pending.slice(start, start + TRIALS_PER_CALL);
        verdict.record(some, await worker.call('runTrials', some));
      }
    });
  }

  runTests(
    request: TestRequest,
    snapshot: Snapshot,
    past: readonly Change<'prompt'>[],
    { signal }: Visit,
  ): Promise<TestReport> {
    return this.#between(snapshot, snapshot, signal, (worker) => worker.call('runTests', request, past));
  }

  /** Gives `work` a worker that holds both snapshots. */
  #between<Result>(
    before: Snapshot,
    after: Snapshot,
    signal: AbortSignal,
    work: (worker: Remote<CheckerCalls>) => Promise<Result>,
  ): Promise<Result> {
    return this.#offload.run(
      async (worker) => {
        await updateMirror(worker, before);
        const { changes, fromEmpty } = difference(before, after);
        const base = fromEmpty ? 'empty' : 'mirror';
        await sendInParts(changes, (part, isFirst) => worker.call('stage', part, isFirst ? base : 'staged'));
        return work(worker);
      },
      signal,
      WHOLE_STORE_LIMIT_MS,
    );
  }

  async #check(edit: Edit, signal: AbortSignal): Promise<void> {
    if (new Effort().attempt(() => checkDocument(edit)) !== TOO_HEAVY) return;
    await this.#offload.run((worker) => worker.call('checkDocument', edit), signal);
  }
}

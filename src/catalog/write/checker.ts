import type { Impact } from '../../../schemas/bundle.js';
import type { JsonObject } from '../../../schemas/json.js';
import { Effort, TOO_HEAVY } from '../../capacity/effort.js';
import { checkRoom, heapBytes } from '../../capacity/memory.js';
import { slicer } from '../../capacity/slices.js';
import type { Visit } from '../../capacity/visit.js';
import type { Compiler } from '../../compiler/compile.js';
import { Offload } from '../../remote/offload.js';
import { updateMirror } from '../read/mirror.js';
import { checkDocument } from './check-document.js';
import type { CheckerCalls } from './checker-worker.js';
import type { Edit } from './edit.js';
import { impactOf } from './impact.js';
import type { Staged, Staging } from './stage.js';
import { readWriteBody, unpack, type BodyName } from './write-bodies.js';

/** It covers every app, so it gets longer than the work on one prompt. */
const IMPACT_LIMIT_MS = 60_000;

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
  async stage(staging: Staging, { signal }: Visit): Promise<Staged> {
    const pause = slicer();
    let step = staging.next();
    for (; !step.done; step = staging.next()) {
      if (step.value) await this.#check(step.value, signal);
      await pause();
      signal.throwIfAborted();
    }
    const { before, after } = step.value;
    if (after.bytes > before.bytes) checkRoom(after.bytes);
    return step.value;
  }

  async impact({ before, after }: Staged, { signal }: Visit): Promise<Impact[]> {
    const impact = new Effort().attempt(() => impactOf(before, after, this.compiler));
    if (impact !== TOO_HEAVY) return impact;
    return this.#offload.run(
      async (worker) => {
        await updateMirror(worker, before);
        await worker.call('keepAsBefore');
        await updateMirror(worker, after);
        return worker.call('impactSinceBefore');
      },
      signal,
      IMPACT_LIMIT_MS,
    );
  }

  async #check(edit: Edit, signal: AbortSignal): Promise<void> {
    if (new Effort().attempt(() => checkDocument(edit)) !== TOO_HEAVY) return;
    await this.#offload.run((worker) => worker.call('checkDocument', edit), signal);
  }
}

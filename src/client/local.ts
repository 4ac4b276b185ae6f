import { partialsReached } from '../catalog/read/includes.js';
import { partialsWantedBy, type PinnedPrompt } from '../catalog/read/pinned-prompt.js';
import { View } from '../catalog/read/view.js';
import type { Job } from '../server/engine/jobs.js';
import { Standalone } from '../server/engine/standalone.js';
import { isVersion, type Change, type Version } from '../store/change.js';
import type { Copy } from './copy.js';
import { changeAsOf } from './prompt-history.js';

/** Answers from a copy with the service's own code, from the request's bytes to the answer's. */
export class Local {
  readonly #jobs = new Standalone();

  /** Undefined if the request needs history that the copy lacks. */
  async answer(job: Job, bytes: Buffer, copy: Copy): Promise<Buffer | undefined> {
    const { request, needs } = this.#jobs.read(job, bytes);
    const past = needs.pinned ? pastFor(needs.pinned, copy) : [];
    if (!past || needs.revision !== undefined) return undefined;
    return (await this.#jobs.answer(job, request, View.of(copy.snapshot, needs, past))).body;
  }
}

/** The version, and the partials that it can reach as they were when it was written. */
function pastFor(wanted: PinnedPrompt, { snapshot, prompts }: Copy): Change<'prompt'>[] | undefined {
  const { name, version } = wanted;
  if (version > (snapshot.get('prompt', name)?.version ?? 0)) return [];
  const pinned = prompts.get(name)?.find((change) => change.version === version);
  if (!isVersion(pinned)) return undefined;

  const past = [pinned];
  let isWhole = true;
  const asItWas = (partial: string): Version<'prompt'> | undefined => {
    const then = changeAsOf(prompts.get(partial), pinned.revision);
    isWhole &&= then !== 'unknown';
    if (typeof then === 'string' || !isVersion(then)) return undefined;
    past.push(then);
    return then;
  };
  partialsReached(pinned.body, asItWas, partialsWantedBy(wanted, pinned.body));
  return isWhole ? past : undefined;
}

import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { Prompt } from '../../../schemas/documents.js';
import { within } from '../../problem.js';
import { weighed, type Author, type Change } from '../../store/change.js';
import type { Snapshot } from '../read/snapshot.js';
import { checkDocument } from './check-document.js';
import type { Edit } from './edit.js';
import { checkTagsExist, checkUnused } from './references.js';
import { checkReleased } from './released.js';

export interface Staged {
  readonly before: Snapshot;
  readonly after: Snapshot;
  readonly changes: readonly Change[];
  /** The changes take the place of the whole history, rather than follow it. */
  readonly replaces?: boolean;
}

/**
 * The work of checking a write, which can be long. It yields wherever it may pause. Where it yields an edit, the one who
 * runs it must pass that to `checkDocument`, here or in a worker.
 */
export type Staging = Generator<Edit | undefined, Staged>;

export function stageAtOnce(staging: Staging): Staged {
  let step = staging.next();
  for (; !step.done; step = staging.next()) if (step.value) checkDocument(step.value);
  return step.value;
}

/**
 * Turns edits into the changes of one checked revision, without writing them. Every write goes through here, except
 * the entries of an imported history, which `restore` checks.
 */
export function* stage(before: Snapshot, edits: readonly Edit[], { by, keyId }: Author): Staging {
  const shared = { revision: before.revision + 1, stamp: randomUUID(), at: new Date().toISOString(), by, keyId };
  const [effective, changes]: [Edit[], Change[]] = [[], []];
  for (const edit of edits) {
    const { kind, id, body, target, restoredFrom } = edit;
    yield;
    if (sameBody(body, before.get(kind, id)?.body ?? null)) continue;
    yield;
    const seq = (before.head?.seq ?? 0) + effective.push(edit);
    const step = nextStep(before.records[kind].get(id), body === null);
    changes.push(weighed({ ...shared, seq, kind, id, body, target, restoredFrom, ...step }));
  }
  const after = changes.length > 0 ? before.advance(changes) : before;

  for (const edit of effective) {
    yield edit;
    within(edit.field ?? [], () => checkTagsExist(edit, after));
  }
  yield* checkReleased(changes, before, after);
  yield* checkUnused(changes, after);
  return { before, after, changes };
}

/** The order of keys counts only where the model sees it: in values that are printed or looped over, and in schemas. */
function sameBody(a: Change['body'], b: Change['body']): boolean {
  if (a === null || b === null) return a === b;
  const [one, other] = [JSON.stringify(a), JSON.stringify(b)];
  if (one === other || one.length !== other.length) return one === other;
  return orderedJson(a as Prompt) === orderedJson(b as Prompt) && isDeepStrictEqual(JSON.parse(one), JSON.parse(other));
}

function orderedJson({ defaults, tools, outputSchema, providerOptions }: Prompt): string {
  return JSON.stringify([defaults, tools, outputSchema, providerOptions]);
}

/** A deletion takes no version number of its own. */
export function nextStep(previous: Change | undefined, deletes: boolean): Pick<Change, 'action' | 'version'> {
  const version = previous?.version ?? 0;
  if (deletes) return { action: 'delete', version };
  return { action: previous && previous.action !== 'delete' ? 'update' : 'create', version: version + 1 };
}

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
import { shiftsOf } from './shifts.js';
import { bothSides, trialsOf, type Trial } from './trials.js';

export interface Staged {
  readonly before: Snapshot;
  readonly after: Snapshot;
  readonly changes: readonly Change[];
  /** The tests that must be run before it is committed. */
  readonly trials: readonly Trial[];
  /** If its first changes restore a history: what those leave, and the others were checked against. */
  readonly restored?: Snapshot;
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
 * the entries of an imported history, which `restore` checks. `release` moves labels, given what the edits leave.
 */
export function* stage(
  before: Snapshot,
  edits: readonly Edit[],
  { by, keyId, note }: Author,
  release?: (edited: Snapshot) => Generator<undefined, Edit[]>,
): Staging {
  const shared = { revision: before.revision + 1, stamp: randomUUID(), at: new Date().toISOString(), by, keyId, note };
  const edited = yield* changesOf(before, edits, shared);
  const { after, changes: moved } = yield* changesOf(edited.after, release ? yield* release(edited.after) : [], shared);
  const changes = [...edited.changes, ...moved];
  yield* checkUnused(changes, after);

  // Most tests read the same on many sides.
  const trials = new Map<string, Trial>();
  for (const shift of shiftsOf(before, after)) {
    yield;
    if (shift?.callers.label === undefined || shift.retreats) continue;
    yield* checkReleased(shift);
    for (const trial of trialsOf(shift)) {
      if (trial) trials.set(`${trial.callers.label} ${bothSides(trial)}`, trial);
      yield;
    }
  }
  return { before, after, changes, trials: [...trials.values()] };
}

function* changesOf(
  before: Snapshot,
  edits: readonly Edit[],
  shared: Author & Pick<Change, 'revision' | 'stamp' | 'at'>,
): Generator<Edit | undefined, Pick<Staged, 'after' | 'changes'>> {
  const [effective, changes]: [Edit[], Change[]] = [[], []];
  for (const edit of edits) {
    const { kind, id, body, target, candidate, restoredFrom } = edit;
    yield;
    if (sameBody(body, before.get(kind, id)?.body ?? null)) continue;
    yield;
    const seq = (before.head?.seq ?? 0) + effective.push(edit);
    const step = nextStep(before.records[kind].get(id), body === null);
    changes.push(weighed({ ...shared, seq, kind, id, body, target, candidate, restoredFrom, ...step }));
  }
  const after = changes.length > 0 ? before.advance(changes) : before;

  for (const edit of effective) {
    yield edit;
    within(edit.field ?? [], () => checkTagsExist(edit, after));
  }
  return { after, changes };
}

/** The changes without those of a restored history. */
export function ownChanges({ changes, restored }: Staged): readonly Change[] {
  return restored ? changes.filter(({ revision }) => revision > restored.revision) : changes;
}

/** The same write, marked as made although its tests fail. */
export function asForced(staged: Staged): Staged {
  const own = ownChanges(staged).map((change): Change => ({ ...change, forced: true }));
  const changes = [...staged.changes.slice(0, -own.length), ...own];
  return { ...staged, changes, after: (staged.restored ?? staged.before).advance(own) };
}

/** The order of keys counts only where the model sees it: in values that are printed or looped over, and in schemas. */
function sameBody(a: Change['body'], b: Change['body']): boolean {
  if (a === null || b === null) return a === b;
  const [one, other] = [JSON.stringify(a), JSON.stringify(b)];
  if (one === other || one.length !== other.length) return one === other;
  return orderedJson(a as Prompt) === orderedJson(b as Prompt) && isDeepStrictEqual(JSON.parse(one), JSON.parse(other));
}

function orderedJson({ defaults, tools, outputSchema, providerOptions, tests }: Prompt): string {
  return JSON.stringify([defaults, tools, outputSchema, providerOptions, tests?.map(({ request }) => request)]);
}

/** A deletion takes no version number of its own. */
export function nextStep(previous: Change | undefined, deletes: boolean): Pick<Change, 'action' | 'version'> {
  const version = previous?.version ?? 0;
  if (deletes) return { action: 'delete', version };
  return { action: previous && previous.action !== 'delete' ? 'update' : 'create', version: version + 1 };
}

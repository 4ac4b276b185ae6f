import type { DocumentRef } from '../../../schemas/documents.js';
import type { LabelRecord, Move, ReleaseResult, Rollout } from '../../../schemas/releases.js';
import { Problem, type FieldPath } from '../../problem.js';
import type { Change, DocumentVersion } from '../../store/change.js';
import { partialsReached } from '../read/includes.js';
import { describeDocument, keyOf } from '../read/kinds.js';
import { labelId, membersOf, parseLabelId, type Pointer } from '../read/pointers.js';
import type { Snapshot } from '../read/snapshot.js';
import type { Edit } from './edit.js';
import { someOf } from './references.js';

/** A document, and the version that its label is to point to. */
export interface Choice extends DocumentRef {
  readonly to: DocumentVersion;
  /** Where the request names it. */
  readonly field?: FieldPath;
}

export function pointerOf(snapshot: Snapshot, { kind, id }: DocumentRef, label: string): Pointer | undefined {
  return snapshot.pointersOf(label)[kind].get(id);
}

/** What the label routes do: one pointer is moved or removed, and a rollout that it is in ends. */
export function labelEdits(
  snapshot: Snapshot,
  label: string,
  ref: DocumentRef,
  to: DocumentVersion | undefined,
): Edit[] {
  const [id, rollout] = [labelId(ref, label), pointerOf(snapshot, ref, label)?.body.rollout];
  const others = rollout ? membersOf(rollout.id, snapshot.pointersOf(label)) : [];
  return [
    pointerEdit(id, to),
    ...others.filter((other) => other.id !== id).map((other) => pointerEdit(other.id, other.target)),
  ];
}

/**
 * What a release does to the pointers of its label. Without a `percent`, it may not touch a rollout. Yields where it
 * may pause.
 */
export function* releaseEdits(
  snapshot: Snapshot,
  label: string,
  named: readonly Choice[],
  percent?: number,
): Generator<undefined, Edit[]> {
  let moving = (yield* withPartials(snapshot, label, named))
    .map((choice, index) => ({ ...choice, isNamed: index < named.length, pointer: pointerOf(snapshot, choice, label) }))
    .filter(({ to, pointer }) => pointer?.body.rollout !== undefined || to.version !== pointer?.body.version);

  const running = moving.find(({ pointer }) => pointer?.body.rollout)?.pointer;
  const rolloutId = running?.body.rollout?.id;
  if (running && rolloutId !== undefined) {
    // A draft that was saved since must not make this another release: a new partial, or anything at the rollout's end.
    moving = moving.filter(({ isNamed, pointer }) => pointer?.body.rollout !== undefined || (isNamed && percent !== 0));
    const members = membersOf(rolloutId, snapshot.pointersOf(label));
    const isSame = moving.every(
      ({ to, pointer }) => pointer?.body.rollout?.id === rolloutId && pointer.body.rollout.version === to.version,
    );
    if (percent === undefined || !isSame || moving.length !== members.length) throw inMidRollout(running, members);
  }

  return moving.map(({ to, pointer, field, ...ref }) => {
    const id = labelId(ref, label);
    if (!percent || percent === 100) return { ...pointerEdit(id, percent === 0 ? pointer?.target : to), field };
    return { ...pointerEdit(id, pointer?.target, { id: rolloutId ?? snapshot.revision + 1, percent, to }), field };
  });
}

/** Adds the partials that lack the label: at their newest version, or at the one that a rollout has brought in. */
function* withPartials(snapshot: Snapshot, label: string, named: readonly Choice[]): Generator<undefined, Choice[]> {
  const choices = new Map(named.map((choice) => [keyOf(choice), choice]));
  const find = (id: string): DocumentVersion<'prompt'> | undefined => {
    const ref = { kind: 'prompt', id } as const;
    const pointer = pointerOf(snapshot, ref, label);
    const known = choices.get(keyOf(ref))?.to ?? pointer?.target;
    const to = known ?? pointer?.candidate ?? snapshot.get('prompt', id);
    if (to && !known) choices.set(keyOf(ref), { ...ref, to });
    return to as DocumentVersion<'prompt'> | undefined;
  };
  // A Map's loop also visits the entries that are added on the way.
  for (const { kind, to } of choices.values()) {
    if (kind !== 'prompt') continue;
    partialsReached((to as DocumentVersion<'prompt'>).body, find);
    yield;
  }
  return [...choices.values()];
}

function pointerEdit(
  id: string,
  target: DocumentVersion | undefined,
  share?: Omit<Rollout, 'version'> & { to: DocumentVersion },
): Edit {
  // A change has more fields, which would go to every worker with it.
  const bare = (of: DocumentVersion | undefined): DocumentVersion | undefined =>
    of && { body: of.body, version: of.version, revision: of.revision };
  const rollout = share && { id: share.id, version: share.to.version, percent: share.percent };
  const body = target || rollout ? { version: target?.version, rollout } : null;
  return { kind: 'label', id, body, target: bare(target), candidate: bare(share?.to) };
}

function inMidRollout({ id, body }: Pointer, members: readonly Pointer[]): Problem {
  const pointer = parseLabelId(id);
  const versions = members.map(
    (member) => `${describeDocument(parseLabelId(member.id))} version ${member.body.rollout?.version}`,
  );
  return new Problem(
    'in_use',
    `The ${describeDocument(pointer)} is in a rollout to ${body.rollout?.percent}% of "${pointer.label}". ` +
      `Finish that with percent 100, or end it with 0, in a release of exactly these: ${someOf(versions)}.`,
  );
}

/** The moves that a write's changes to labels come to. */
export function movesOf(
  changes: readonly Change[],
  bodyBefore: (change: Change) => LabelRecord | undefined,
): Pick<ReleaseResult, 'moves' | 'percentBefore'> {
  let percentBefore: number | undefined;
  const moves = changes
    .filter((change): change is Change<'label'> => change.kind === 'label')
    .map((change): Move => {
      const [{ kind, id }, { body }, earlier] = [parseLabelId(change.id), change, bodyBefore(change)];
      percentBefore ??= earlier?.rollout?.percent;
      const [from, to] = [earlier?.version ?? 0, body?.rollout?.version ?? body?.version ?? 0];
      // When a rollout is ended, it is its callers who move.
      return { kind, id, from: from === to ? (earlier?.rollout?.version ?? from) : from, to };
    });
  return { moves, percentBefore };
}

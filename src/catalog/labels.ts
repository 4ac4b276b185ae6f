import type { DocumentRef } from '../../schemas/documents.js';
import type { LabelMove, Release, ReleasedDocument, ReleaseResult } from '../../schemas/releases.js';
import { mapInSlices } from '../capacity/slices.js';
import type { Visit } from '../capacity/visit.js';
import { invalidField, Problem, within } from '../problem.js';
import type { DocumentVersion, Version } from '../store/change.js';
import type { VersionRef } from '../store/change-log.js';
import { describeDocument, existing, keyOf, noSuchVersion, versionKey } from './read/kinds.js';
import type { Past } from './read/past.js';
import type { Pointer } from './read/pointers.js';
import { SITE_ID, type Snapshot } from './read/snapshot.js';
import { labelEdits, pointerOf, releaseEdits, type Choice } from './write/moves.js';
import { checkPreconditions, type WriteContext } from './write/preconditions.js';
import type { Reporter } from './write/reporter.js';
import { stage } from './write/stage.js';
import type { Writer } from './write/writer.js';

/** Moves labels: one at a time, or on several documents as a release. */
export class Labels {
  constructor(
    private readonly writer: Writer,
    private readonly reporter: Reporter,
    private readonly past: Past,
  ) {}

  /** Returns the revision from which the label points there. */
  async move(ref: DocumentRef, label: string, { version, from }: LabelMove, context: WriteContext): Promise<number> {
    const { after } = await this.writer.write(async (snapshot) => {
      checkLabelPreconditions(context, snapshot, ref, label);
      checkFrom(from, version, snapshot, ref, label);
      const find = await this.#versions(snapshot, [{ ...ref, version }], context.visit);
      return stage(snapshot, labelEdits(snapshot, label, ref, find({ ...ref, version })), context);
    }, context);
    return pointerOf(after, ref, label)?.revision ?? after.revision;
  }

  async remove(ref: DocumentRef, label: string, context: WriteContext): Promise<void> {
    await this.writer.write((snapshot) => {
      checkLabelPreconditions(context, snapshot, ref, label);
      if (!pointerOf(snapshot, ref, label)) {
        throw new Problem(
          'not_found',
          `The ${describeDocument(ref)} has no label "${label}". Its meta.labels lists them.`,
        );
      }
      return stage(snapshot, labelEdits(snapshot, label, ref, undefined), context);
    }, context);
  }

  async release(release: Release, dryRun: boolean, given: WriteContext): Promise<ReleaseResult> {
    const { label, percent = 100, note, force } = release;
    const context = { ...given, note: note || undefined, force };
    const { result } = await this.reporter.run(
      async (snapshot) => {
        const choices = await this.#choices(release, snapshot, context.visit);
        return stage(snapshot, [], context, () => releaseEdits(snapshot, label, choices, percent));
      },
      context,
      { dryRun, label },
    );
    return result;
  }

  async #choices({ label, documents, percent }: Release, snapshot: Snapshot, visit: Visit): Promise<Choice[]> {
    const listed = new Set<string>();
    const chosen = ({ kind, id = SITE_ID, version, from }: ReleasedDocument): VersionRef => {
      const ref = { kind, id };
      const newest = existing(snapshot, kind, id).version;
      if (listed.has(keyOf(ref))) throw invalidField([], `the ${describeDocument(ref)} is listed twice; keep one`);
      listed.add(keyOf(ref));
      // A draft that was saved since must not keep a rollout from being ended.
      const ending = percent === 0 ? pointerOf(snapshot, ref, label)?.candidate?.version : undefined;
      checkFrom(from, version ?? newest, snapshot, ref, label);
      return { kind, id, version: version ?? ending ?? newest };
    };
    const wanted = await mapInSlices(documents.entries(), ([index, document]) =>
      within(['documents', index], () => chosen(document)),
    );
    const find = await this.#versions(snapshot, wanted, visit);
    return mapInSlices(wanted.entries(), ([index, ref]) => {
      const field = ['documents', index];
      return { kind: ref.kind, id: ref.id, to: within(field, () => find(ref)), field };
    });
  }

  /** Reads from the history only the versions that are neither the newest nor at a label. */
  async #versions(
    snapshot: Snapshot,
    wanted: readonly VersionRef[],
    visit: Visit,
  ): Promise<(ref: VersionRef) => DocumentVersion> {
    const held = (ref: VersionRef): DocumentVersion | undefined => {
      const newest = snapshot.get(ref.kind, ref.id);
      if (newest?.version === ref.version) return newest;
      const labelled = snapshot.labelsOf(ref).flatMap(([, { target, candidate }]) => [target, candidate]);
      return labelled.find((each) => each?.version === ref.version);
    };
    const older = await this.past.versions(
      wanted.filter((ref) => !held(ref)),
      visit,
    );
    return (ref) => {
      const found = held(ref) ?? (older.get(versionKey(ref)) as Version<DocumentRef['kind']> | undefined);
      // A later one was written after the snapshot, by a write that this one has not been checked against.
      if (!found || found.revision > snapshot.revision) throw noSuchVersion(ref);
      return found;
    };
  }
}

/** A label has no ETag, so a version in either header is its document's. But `If-None-Match: *` asks for a new label. */
function checkLabelPreconditions(context: WriteContext, snapshot: Snapshot, ref: DocumentRef, label: string): void {
  const mustBeNew = context.ifNoneMatch?.trim() === '*';
  checkPreconditions(
    mustBeNew ? { ...context, ifNoneMatch: undefined } : context,
    existing(snapshot, ref.kind, ref.id),
  );
  const pointer = pointerOf(snapshot, ref, label);
  if (mustBeNew && pointer) throw movedMeanwhile(label, pointer);
}

function checkFrom(from: number | undefined, to: number, snapshot: Snapshot, ref: DocumentRef, label: string): void {
  const pointer = pointerOf(snapshot, ref, label);
  const now = pointer?.body.version ?? 0;
  // A retry of a move that went through is no conflict.
  if (from !== undefined && now !== from && now !== to) throw movedMeanwhile(label, pointer);
}

function movedMeanwhile(label: string, pointer: Pointer | undefined): Problem {
  const { version, rollout } = pointer?.body ?? {};
  const where =
    version === undefined ? `is in a rollout of version ${rollout?.version}` : `now points to version ${version}`;
  const state = pointer ? `${where}, set by "${pointer.by}"` : 'does not exist now';
  return new Problem('version_conflict', `The label "${label}" ${state}. Check that you still want to move it.`);
}

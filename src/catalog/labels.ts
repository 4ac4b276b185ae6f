import type { LabelMove } from '../../schemas/documents.js';
import { Problem } from '../problem.js';
import type { Version } from '../store/change.js';
import { existing, type Documents } from './documents.js';
import { labelId, parseLabelId } from './read/snapshot.js';
import { checkPreconditions, type WriteContext } from './write/preconditions.js';
import { stage } from './write/stage.js';
import type { Writer } from './write/writer.js';

export class Labels {
  constructor(
    private readonly writer: Writer,
    private readonly documents: Documents,
  ) {}

  /** Returns the revision from which the label points there. */
  async move(name: string, label: string, { version, from }: LabelMove, context: WriteContext): Promise<number> {
    const id = labelId(name, label);
    const { after } = await this.writer.write(async (snapshot) => {
      const pointer = snapshot.get('label', id);
      checkLabelPreconditions(context, existing(snapshot, 'prompt', name), pointer);
      const now = pointer?.body.version ?? 0;
      // A retry of a move that went through is no conflict.
      if (from !== undefined && now !== from && now !== version) {
        throw movedMeanwhile(id, pointer);
      }
      const { body, revision } =
        snapshot.prompt(name, { version }) ?? (await this.documents.version('prompt', name, version));
      return stage(snapshot, [{ kind: 'label', id, body: { version }, target: { body, version, revision } }], context);
    }, context.visit);
    return after.get('label', id)?.revision ?? after.revision;
  }

  async remove(name: string, label: string, context: WriteContext): Promise<void> {
    const id = labelId(name, label);
    await this.writer.write((snapshot) => {
      checkLabelPreconditions(context, existing(snapshot, 'prompt', name), snapshot.get('label', id));
      if (!snapshot.get('label', id)) {
        throw new Problem('not_found', `The prompt "${name}" has no label "${label}". Its meta.labels lists them.`);
      }
      return stage(snapshot, [{ kind: 'label', id, body: null }], context);
    }, context.visit);
  }
}

/** A label has no ETag, so a version in either header is its prompt's. But `If-None-Match: *` asks for a new label. */
function checkLabelPreconditions(context: WriteContext, prompt: Version, pointer: Version<'label'> | undefined): void {
  const mustBeNew = context.ifNoneMatch?.trim() === '*';
  checkPreconditions(mustBeNew ? { ...context, ifNoneMatch: undefined } : context, prompt);
  if (mustBeNew && pointer) throw movedMeanwhile(pointer.id, pointer);
}

function movedMeanwhile(id: string, pointer: Version<'label'> | undefined): Problem {
  const state = pointer
    ? `now points to version ${pointer.body.version}, set by "${pointer.by}"`
    : 'does not exist now';
  const { label } = parseLabelId(id);
  return new Problem('version_conflict', `The label "${label}" ${state}. Check that you still want to move it.`);
}

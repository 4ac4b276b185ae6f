import { Problem } from '../problem.js';
import { existing, type Documents } from './documents.js';
import { checkPreconditions, type WriteContext } from './preconditions.js';
import { labelId } from './snapshot.js';
import { stage } from './stage.js';
import type { Writer } from './writer.js';

export class Labels {
  constructor(
    private readonly writer: Writer,
    private readonly documents: Documents,
  ) {}

  /** Returns the revision from which the label points there. */
  async move(name: string, label: string, version: number, context: WriteContext): Promise<number> {
    const id = labelId(name, label);
    const { after } = await this.writer.write(async (snapshot) => {
      checkPreconditions(context, existing(snapshot, 'prompt', name));
      const { body, revision } = await this.documents.version('prompt', name, version);
      return stage(
        snapshot,
        [{ kind: 'label', id, body: { version }, target: { body, version, revision } }],
        context.by,
      );
    });
    return after.get('label', id)?.revision ?? after.revision;
  }

  async remove(name: string, label: string, context: WriteContext): Promise<void> {
    const id = labelId(name, label);
    await this.writer.write((snapshot) => {
      checkPreconditions(context, existing(snapshot, 'prompt', name));
      if (!snapshot.get('label', id)) {
        throw new Problem('not_found', `The prompt "${name}" has no label "${label}". Its meta.labels lists them.`);
      }
      return stage(snapshot, [{ kind: 'label', id, body: null }], context.by);
    });
  }
}

import type { ApplyResult, Bundle, HistoryEntry } from '../../schemas/bundle.js';
import type { VersionChoice } from '../../schemas/documents.js';
import { Problem } from '../problem.js';
import { auditEntryOf, type Change } from '../store/change.js';
import { editsOf } from './bundle-edits.js';
import { impactOf } from './impact.js';
import type { Past } from './past.js';
import { restore } from './restore.js';
import { parseLabelId, Snapshot } from './snapshot.js';
import { stage, type Staged } from './stage.js';
import type { Writer } from './writer.js';

export interface ApplyOptions {
  readonly by: string;
  readonly prune?: boolean;
  readonly dryRun?: boolean;
}

/** The whole configuration in and out. */
export class Bundles {
  constructor(
    private readonly writer: Writer,
    private readonly past: Past,
  ) {}

  async export(snapshot: Snapshot, { history, keys }: { history: boolean; keys: boolean }): Promise<Bundle> {
    const bundle: Bundle = {
      site: snapshot.site,
      tags: snapshot.all('tag').map(({ body }) => body),
      apps: snapshot.all('app').map(({ body }) => body),
      prompts: snapshot.all('prompt').map(({ body }) => body),
    };
    if (!history) return bundle;
    const changes = await this.past.read((changeLog) => changeLog.between(1, snapshot.revision));
    const entryOf = (change: Change): HistoryEntry => ({
      ...auditEntryOf(change),
      body: change.kind === 'key' && !keys ? null : change.body,
    });
    return { ...bundle, history: changes.map(entryOf) };
  }

  async apply(
    bundle: Bundle,
    current: Snapshot,
    { by, prune = false, dryRun = false }: ApplyOptions,
  ): Promise<ApplyResult> {
    const decide = async (before: Snapshot): Promise<Staged> => {
      const restored = await this.#restore(before, bundle.history ?? []);
      const edited = stage(restored.after, editsOf(bundle, restored.after, prune), by);
      return { ...restored, after: edited.after, changes: [...restored.changes, ...edited.changes] };
    };
    const staged = await (dryRun ? decide(current) : this.writer.write(decide));
    return {
      revision: (dryRun ? staged.before : staged.after).revision,
      changes: staged.changes.map(({ kind, id, action }) => ({ kind, id, action })),
      impact: await impactOf(staged),
    };
  }

  /**
   * A history replaces that of a new store, or continues one that it agrees with. So a long history can be sent in
   * parts, and sending one twice changes nothing.
   */
  async #restore(before: Snapshot, entries: readonly HistoryEntry[]): Promise<Staged> {
    const [first, last] = [entries[0], entries.at(-1)];
    if (!first || !last) return { before, after: before, changes: [] };

    const overlap = entries.filter(({ revision }) => revision <= before.revision);
    const stored = await this.past.read((changeLog) =>
      changeLog.between(first.revision, Math.min(last.revision, before.revision)),
    );
    if (
      stored.length === overlap.length &&
      stored.every((change, index) => sameChange(change, overlap[index] as HistoryEntry))
    ) {
      return restore(before, entries, await this.#labelTargets(entries, before));
    }
    if (first.revision === 1 && before.revision === 1)
      return { ...restore(Snapshot.EMPTY, entries), before, replaces: true };
    throw new Problem(
      'history_conflict',
      `This store has a history of its own, up to revision ${before.revision}. Restore into a new store, or apply the file without "history".`,
    );
  }

  async #labelTargets(entries: readonly HistoryEntry[], before: Snapshot): Promise<Change[]> {
    const targets: Change[] = [];
    for (const { kind, id, body, revision } of entries) {
      const { name } = parseLabelId(id);
      const version = (body as VersionChoice | null)?.version ?? Infinity;
      const isStored =
        Number.isInteger(version) && version > 0 && version <= (before.records.prompt.get(name)?.version ?? 0);
      const target =
        kind === 'label' &&
        revision > before.revision &&
        isStored &&
        (await this.past.version('prompt', name, version));
      if (target) targets.push(target);
    }
    return targets;
  }
}

function sameChange(stored: Change, entry: HistoryEntry): boolean {
  const sameBody = stored.kind === 'key' || JSON.stringify(stored.body) === JSON.stringify(entry.body);
  return sameBody && JSON.stringify(auditEntryOf(stored)) === JSON.stringify(auditEntryOf(entry));
}

import type { ApplyResult, Bundle, HistoryEntry } from '../../../schemas/bundle.js';
import type { VersionChoice } from '../../../schemas/documents.js';
import { checkRoom } from '../../capacity/memory.js';
import type { Visit } from '../../capacity/visit.js';
import { Problem } from '../../problem.js';
import { entryFieldsOf, type Change } from '../../store/change.js';
import type { Past } from '../read/past.js';
import { parseLabelId, Snapshot } from '../read/snapshot.js';
import type { Checker } from '../write/checker.js';
import type { WriteContext } from '../write/preconditions.js';
import { stage, type Staged, type Staging } from '../write/stage.js';
import type { Writer } from '../write/writer.js';
import { editsOf } from './edits.js';
import { restore } from './restore.js';

export interface ApplyOptions {
  readonly prune?: boolean;
  readonly dryRun?: boolean;
}

/** Applies a whole configuration, or a part of one. */
export class Bundles {
  constructor(
    private readonly writer: Writer,
    private readonly checker: Checker,
    private readonly past: Past,
  ) {}

  async apply(
    bundle: Bundle,
    current: Snapshot,
    { prune = false, dryRun = false }: ApplyOptions,
    context: WriteContext,
  ): Promise<ApplyResult> {
    function* editing(restoring: Staging | undefined, before: Snapshot): Staging {
      const restored: Staged = restoring ? yield* restoring : { before, after: before, changes: [] };
      const edited = yield* stage(restored.after, editsOf(bundle, restored.after, prune), context);
      const replaces = restored.before !== before;
      return { before, after: edited.after, changes: [...restored.changes, ...edited.changes], replaces };
    }
    const { visit } = context;
    const decide = async (before: Snapshot): Promise<Staging> =>
      editing(await this.#restoring(before, bundle.history ?? [], visit), before);
    const staged = await (dryRun ? this.checker.stage(await decide(current), visit) : this.writer.write(decide, visit));
    // The write stands, so an error would be a lie.
    const impact = await this.checker.impact(staged, visit).catch((error: unknown) => {
      if (dryRun || !(error instanceof Problem)) throw error;
    });
    return {
      revision: (dryRun ? staged.before : staged.after).revision,
      changes: staged.changes.map(({ kind, id, action }) => ({ kind, id, action })),
      ...(impact ? { impact } : { impact: [], impactOmitted: true }),
    };
  }

  /**
   * A history replaces that of a new store, or continues one that it agrees with. So a long history can be sent in
   * parts, and sending one twice changes nothing.
   */
  async #restoring(before: Snapshot, entries: readonly HistoryEntry[], visit: Visit): Promise<Staging | undefined> {
    const [first, last] = [entries[0], entries.at(-1)];
    if (!first || !last) return undefined;

    const overlap = entries.filter(({ revision }) => revision <= before.revision);
    const stored = this.past.changes(
      before.head as Change,
      first.revision,
      Math.min(last.revision, before.revision),
      visit.signal,
    );
    if (await sameChanges(stored, overlap))
      return restore(before, entries, await this.#labelTargets(entries, before, visit));
    if (first.revision === 1 && before.revision === 1) return restore(Snapshot.EMPTY, entries);
    throw new Problem(
      'history_conflict',
      `This store has a history of its own, up to revision ${before.revision}. Restore into a new store, or apply the file without "history".`,
    );
  }

  /** The stored versions that the entries leave labels at. */
  async #labelTargets(entries: readonly HistoryEntry[], before: Snapshot, visit: Visit): Promise<Change[]> {
    const moves = entries.filter(({ kind, revision }) => kind === 'label' && revision > before.revision);
    const targets: Change[] = [];
    let bytes = 0;
    for (const [id, body] of new Map(moves.map((move) => [move.id, move.body]))) {
      const { name } = parseLabelId(id);
      const version = (body as VersionChoice | null)?.version ?? Infinity;
      const isStored =
        Number.isInteger(version) && version > 0 && version <= (before.records.prompt.get(name)?.version ?? 0);
      const target = isStored && (await this.past.version('prompt', name, version));
      if (!target) continue;
      targets.push(target);
      checkRoom((bytes += target.bytes));
      visit.hold(bytes);
    }
    return targets;
  }
}

async function sameChanges(stored: AsyncIterable<Change>, entries: readonly HistoryEntry[]): Promise<boolean> {
  let count = 0;
  for await (const change of stored) {
    const entry = entries[count++];
    if (!entry || !sameChange(change, entry)) return false;
  }
  return count === entries.length;
}

function sameChange(stored: Change, entry: HistoryEntry): boolean {
  const sameBody = stored.kind === 'key' || JSON.stringify(stored.body) === JSON.stringify(entry.body);
  return sameBody && JSON.stringify(entryFieldsOf(stored)) === JSON.stringify(entryFieldsOf(entry));
}

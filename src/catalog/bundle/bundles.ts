import type { ApplyResult, Bundle, HistoryEntry } from '../../../schemas/bundle.js';
import { LabelRecord } from '../../../schemas/releases.js';
import type { Visit } from '../../capacity/visit.js';
import { Problem } from '../../problem.js';
import { entryFieldsOf, type Change } from '../../store/change.js';
import type { Past } from '../read/past.js';
import { parseLabelId } from '../read/pointers.js';
import { Snapshot } from '../read/snapshot.js';
import { requireRole } from '../write/authority.js';
import type { WriteContext } from '../write/preconditions.js';
import type { Reporter, ReportOptions } from '../write/reporter.js';
import type { Staging } from '../write/stage.js';
import { stageBundle, type BundleOptions } from './edits.js';
import { restore } from './restore.js';

/** Applies a whole configuration, or a part of one. */
export class Bundles {
  constructor(
    private readonly reporter: Reporter,
    private readonly past: Past,
  ) {}

  async apply(bundle: Bundle, options: BundleOptions & ReportOptions, context: WriteContext): Promise<ApplyResult> {
    if (options.label !== undefined && !options.dryRun) requireRole(context, 'admin', 'Releasing with a label');
    function* editing(restoring: Staging | undefined, before: Snapshot): Staging {
      const history = restoring && (yield* restoring);
      if (!history?.changes.length) return yield* stageBundle(before, bundle, context, options);
      const edited = yield* stageBundle(history.after, bundle, context, options);
      const changes = [...history.changes, ...edited.changes];
      return { ...edited, before, restored: history.after, changes, replaces: history.before !== before };
    }
    const decide = async (before: Snapshot): Promise<Staging> =>
      editing(await this.#restoring(before, bundle.history ?? [], context.visit), before);
    const { changes, result } = await this.reporter.run(decide, context, options);
    const { revision, ...effects } = result;
    return { revision, changes: changes.map(({ kind, id, action }) => ({ kind, id, action })), ...effects };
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
    const wanted = [...new Map(moves.map(({ id, body }) => [id, body]))].flatMap(([pointerId, body]) => {
      const { kind, id } = parseLabelId(pointerId);
      // The entries are not checked yet.
      const { version, rollout } = LabelRecord.safeParse(body).data ?? {};
      const newest = Object.hasOwn(before.records, kind) ? (before.records[kind].get(id)?.version ?? 0) : 0;
      return [version, rollout?.version].flatMap((each) =>
        each && each <= newest ? [{ kind, id, version: each }] : [],
      );
    });
    return [...(await this.past.versions(wanted, visit)).values()];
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

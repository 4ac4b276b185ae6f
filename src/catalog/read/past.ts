import { LRUCache } from 'lru-cache';
import { Kind } from '../../../schemas/bundle.js';
import { checkRoom, MEMORY } from '../../capacity/memory.js';
import { boundedQueue } from '../../capacity/queue.js';
import type { Visit } from '../../capacity/visit.js';
import { Problem } from '../../problem.js';
import { isVersion, type Change, type Version } from '../../store/change.js';
import type { ChangeLog, VersionRef } from '../../store/change-log.js';
import type { Follower } from './follower.js';
import { partialsNamedBy } from './includes.js';
import { versionKey } from './kinds.js';
import { partialsWantedBy, type PinnedPrompt } from './pinned-prompt.js';
import { Snapshot } from './snapshot.js';

/** For a document's place in a snapshot's maps, or an entry's in a cache. */
const ENTRY_BYTES = 200;
const VERSIONS_PER_QUERY = 500;

type Found = { change: Change<'prompt'> | undefined };
type Loader = () => Promise<Found>;

/**
 * Reads what a snapshot does not hold: older versions and revisions. The past never changes unless a database is
 * restored, so each key holds the stamp of a later change, which a restore would replace.
 */
export class Past {
  readonly #inTurn = boundedQueue('reads of the history', 4, 256);
  /** One at a time, since each may be as large as the whole configuration. */
  readonly #replayInTurn = boundedQueue('replays', 1, 256);
  readonly #prompts = new LRUCache<string, Found, Loader>({
    maxSize: MEMORY.oldPrompts,
    sizeCalculation: ({ change }) => ENTRY_BYTES + (change?.bytes ?? 0),
    fetchMethod: (_key, _old, { context }) => context(),
    ignoreFetchAbort: true,
  });
  /** They share most documents with the snapshot that they were made from, and so are kept only while it is the newest. */
  readonly #replays = new LRUCache<number, Snapshot>({ maxSize: MEMORY.replays });
  #replaysFrom: string | undefined;

  constructor(
    private readonly changeLog: ChangeLog,
    private readonly follower: Follower,
  ) {}

  /** Takes turns with other reads, so that they leave connections for writes. */
  read<Result>(query: (changeLog: ChangeLog) => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    return this.#inTurn(async () => {
      const { outage } = this.follower;
      if (outage) throw outage;
      return query(this.changeLog);
    }, signal);
  }

  async version<K extends Kind>(kind: K, id: string, version: number): Promise<Version<K> | undefined> {
    const [found] = await this.read((changeLog) => changeLog.versions(kind, id, version, 1));
    return found?.version === version ? found : undefined;
  }

  /** Those of the versions that exist, by `versionKey`. They count as the visit's memory. */
  async versions(wanted: readonly VersionRef[], visit: Visit): Promise<Map<string, Version>> {
    const found = new Map<string, Version>();
    let bytes = 0;
    for (let start = 0; start < wanted.length; start += VERSIONS_PER_QUERY) {
      const some = wanted
        .slice(start, start + VERSIONS_PER_QUERY)
        .map(({ kind, id, version }) => ({ kind, id, version }));
      for await (const version of this.#pages((changeLog, seq) => changeLog.chosen(some, seq), visit.signal)) {
        found.set(versionKey(version), version);
        checkRoom((bytes += version.bytes));
        visit.hold(bytes);
      }
    }
    return found;
  }

  /** Every change in a range of revisions of the history that holds `head`, read a page at a time. */
  async *changes(head: Change, first: number, last: number, signal: AbortSignal): AsyncGenerator<Change> {
    yield* this.#pages((changeLog, seq) => changeLog.between(first, last, seq), signal);
    await this.read((changeLog) => changeLog.confirm(head), signal);
  }

  async snapshotAt(revision: number, current: Snapshot, visit: Visit): Promise<Snapshot> {
    if (revision === current.revision) return current;
    // Another replica may have answered with a revision whose write is still waiting out the lease.
    const newest = revision < current.revision || this.follower.outage ? current : await this.follower.sync();
    if (revision > newest.revision) {
      throw new Problem('not_found', `Revision ${revision} is yet to come. The newest is ${newest.revision}.`);
    }
    const cached = (): Snapshot | undefined =>
      this.#replaysFrom === newest.head?.stamp ? this.#replays.get(revision) : undefined;
    return cached() ?? this.#replayInTurn(async () => cached() ?? this.#rewind(newest, revision, visit), visit.signal);
  }

  /** For a request by version: that version, and the partials that it can reach, as they were when it was written. */
  async promptsFor(wanted: PinnedPrompt, snapshot: Snapshot, visit: Visit): Promise<Change<'prompt'>[]> {
    const { name, version } = wanted;
    const newest = snapshot.get('prompt', name);
    if (!newest || version > newest.version) return [];

    let loadedBytes = 0;
    const cached = async (
      which: string,
      later: Change,
      load: () => Promise<Found['change']>,
    ): Promise<Found['change']> => {
      const context: Loader = async () => {
        const change = await load();
        loadedBytes += change?.bytes ?? 0;
        return { change };
      };
      const { change } = await this.#prompts.forceFetch(`${which} ${later.id} ${later.stamp}`, { context });
      visit.hold(loadedBytes);
      return change;
    };

    const pinned =
      version === newest.version
        ? newest
        : await cached(`v${version}`, newest, () => this.version('prompt', name, version));
    if (!isVersion(pinned)) return [];

    const found: Change<'prompt'>[] = [pinned];
    const names = partialsWantedBy(wanted, pinned.body);
    // A Set's loop also visits the names that are added on the way.
    for (const partial of names) {
      const last = snapshot.records.prompt.get(partial);
      const then =
        last && last.revision > pinned.revision
          ? await cached(`r${pinned.revision}`, last, () =>
              this.read((log) => log.promptAsOf(partial, pinned.revision)),
            )
          : last;
      if (!isVersion(then)) continue;
      found.push(then);
      for (const next of partialsNamedBy(then.body)) names.add(next);
    }
    return found;
  }

  async *#pages<Item extends Change>(
    query: (changeLog: ChangeLog, afterSeq: number) => Promise<Item[]>,
    signal: AbortSignal,
  ): AsyncGenerator<Item> {
    for (let seq: number | undefined = 0; seq !== undefined;) {
      const after: number = seq;
      const page: Item[] = await this.read((changeLog) => query(changeLog, after), signal);
      seq = page.at(-1)?.seq;
      yield* page;
    }
  }

  /** Reads only the documents that have changed since the revision. */
  async #rewind(newest: Snapshot, revision: number, visit: Visit): Promise<Snapshot> {
    const head = newest.head as Change;
    const older = await this.read(async (changeLog) => {
      const changes = await changeLog.superseded(revision, head);
      await changeLog.confirm(head);
      return changes;
    });
    const unchanged = Kind.options
      .flatMap((kind): Change[] => [...newest.records[kind].values()])
      .filter((change) => change.revision <= revision);
    const changes = [...unchanged, ...older].sort((a, b) => a.seq - b.seq);
    const size = older.reduce((sum, { bytes }) => sum + bytes, ENTRY_BYTES * (changes.length + 1));
    visit.hold(size);

    if (this.#replaysFrom !== head.stamp) this.#replays.clear();
    this.#replaysFrom = head.stamp;
    const snapshot = Snapshot.EMPTY.advance(changes);
    this.#replays.set(revision, snapshot, { size });
    return snapshot;
  }
}

import { LRUCache } from 'lru-cache';
import type { Kind } from '../../schemas/bundle.js';
import type { CompileRequest } from '../../schemas/compile-request.js';
import type { Prompt } from '../../schemas/documents.js';
import { authoredTemplates, includesOf } from '../compiler/authored-templates.js';
import { Problem } from '../problem.js';
import { boundedQueue } from '../queue.js';
import type { ChangeLog } from '../store/change-log.js';
import { isVersion, type Change, type Version } from '../store/change.js';
import type { Follower } from './follower.js';
import { partialsNamedBy } from './references.js';
import { Snapshot } from './snapshot.js';

const PROMPT_CHARACTERS = 16 * 1024 * 1024;
const REPLAYED_DOCUMENTS = 50_000;

type Loader<Value> = () => Promise<Value>;
type Found = { change: Change<'prompt'> | undefined };

/**
 * Reads what a snapshot does not hold: older versions and revisions. The past never changes unless a database is
 * restored, so each key holds the stamp of a later change, which a restore would replace.
 */
export class Past {
  readonly #inTurn = boundedQueue('reads of the history', 4, 256);
  readonly #prompts = new LRUCache<string, Found, Loader<Found>>({
    maxSize: PROMPT_CHARACTERS,
    sizeCalculation: ({ change }) => 500 + JSON.stringify(change?.body ?? '').length,
    fetchMethod: (_key, _old, { context }) => context(),
    ignoreFetchAbort: true,
  });
  readonly #snapshots = new LRUCache<string, Snapshot, Loader<Snapshot>>({
    maxSize: REPLAYED_DOCUMENTS,
    sizeCalculation: ({ records }) => Object.values(records).reduce((sum, { size }) => sum + size, 1000),
    fetchMethod: (_key, _old, { context }) => context(),
    ignoreFetchAbort: true,
  });

  constructor(
    private readonly changeLog: ChangeLog,
    private readonly follower: Follower,
  ) {}

  /** Takes turns with other reads, so that they leave connections for polls and writes. */
  read<Result>(query: (changeLog: ChangeLog) => Promise<Result>): Promise<Result> {
    return this.#inTurn(async () => {
      const { outage } = this.follower;
      if (outage) throw outage;
      return query(this.changeLog);
    });
  }

  async version<K extends Kind>(kind: K, id: string, version: number): Promise<Version<K> | undefined> {
    const [found] = await this.read((changeLog) => changeLog.versions(kind, id, version, 1));
    return found?.version === version ? found : undefined;
  }

  async snapshotAt(revision: number, current: Snapshot): Promise<Snapshot> {
    if (revision === current.revision) return current;
    // Another replica may have answered with a revision whose write is still waiting out the lease.
    const newest = revision < current.revision || this.follower.outage ? current : await this.follower.sync();
    if (revision > newest.revision) {
      throw new Problem('not_found', `Revision ${revision} is yet to come. The newest is ${newest.revision}.`);
    }
    const load = async (): Promise<Snapshot> =>
      Snapshot.EMPTY.advance(revision === 0 ? [] : await this.read((changeLog) => changeLog.state(revision)));
    return this.#snapshots.forceFetch(`${revision} ${newest.head?.stamp}`, { context: load });
  }

  /** For a request by version: that version, and the partials that it can reach, as they were when it was written. */
  async promptsFor(request: CompileRequest, snapshot: Snapshot): Promise<Change<'prompt'>[]> {
    const { name = '', version = Infinity } = request.promptRef ?? {};
    const newest = snapshot.get('prompt', name);
    if (!newest || version > newest.version) return [];
    const pinned =
      version === newest.version
        ? newest
        : await this.#cached(`v${version}`, newest, () => this.version('prompt', name, version));
    if (!isVersion(pinned)) return [];

    const found: Change<'prompt'>[] = [pinned];
    const names = new Set([...partialsNamedBy(pinned.body), ...partialsNamedInRequest(request, pinned.body)]);
    // A Set's loop also visits the names that are added on the way.
    for (const partial of names) {
      const last = snapshot.records.prompt.get(partial);
      const then =
        last && last.revision > pinned.revision
          ? await this.#cached(`r${pinned.revision}`, last, () =>
              this.read((log) => log.promptAsOf(partial, pinned.revision)),
            )
          : last;
      if (!isVersion(then)) continue;
      found.push(then);
      for (const next of partialsNamedBy(then.body)) names.add(next);
    }
    return found;
  }

  async #cached(which: string, later: Change, load: Loader<Found['change']>): Promise<Found['change']> {
    const context = async (): Promise<Found> => ({ change: await load() });
    return (await this.#prompts.forceFetch(`${which} ${later.id} ${later.stamp}`, { context })).change;
  }
}

function partialsNamedInRequest({ syntax, partials, phases, workflow }: CompileRequest, stored: Prompt): string[] {
  // Stored as text, a prompt names no partials until a request has it read as a template.
  const prompt = syntax === 'template' && stored.syntax === 'text' ? stored.prompt : undefined;
  if (!prompt && !partials && !phases && !workflow) return [];
  return authoredTemplates({ prompt, partials, phases, workflow }, 'template').flatMap((template) => {
    try {
      return includesOf(template, 'template');
    } catch (error) {
      // If this template is rendered, the compile reports its fault.
      if (error instanceof Problem) return [];
      throw error;
    }
  });
}

import { LRUCache } from 'lru-cache';
import { labelOf, type CompileRequest } from '../../../schemas/compile-request.js';
import type { App, DocumentKind, Prompt, Site, Tag } from '../../../schemas/documents.js';
import type { Configuration, PromptSelector, PromptVersion } from '../../compiler/configuration.js';
import { memoize } from '../../memoize.js';
import { isVersion, type Change, type DocumentVersion } from '../../store/change.js';
import { partialsReached } from './includes.js';
import { NO_POINTERS, rolloutsAmong, type Pointer, type Pointers } from './pointers.js';
import { MOST_MIXES, sideOf, STABLE, type Side } from './sides.js';
import { SITE_ID, type Records, type Snapshot } from './snapshot.js';

const NO_SITE: Site = {};
const NO_PAST: readonly Change<'prompt'>[] = [];

/** What a request says of the view that it wants. */
export type Environment = Pick<CompileRequest, 'label' | 'promptRef' | 'rolloutKey'>;

type Tags = Configuration['tags'];

/** Each mix of the rollouts that hold tags has a map of all tags. */
const tagMaps = memoize((_tags: Records['tag']) =>
  memoize((_pointers: Pointers['tag']) => new LRUCache<string, Tags>({ max: MOST_MIXES })),
);

/**
 * A snapshot as the callers of one label see it, on one side of each rollout; without a label, its newest versions.
 * It copies nothing, so each request makes its own.
 */
export class View implements Configuration {
  readonly revision: number;
  readonly site: Site;
  readonly tags: Tags;
  readonly pointers: Pointers;
  /** Of the site, apps and prompts that were read in mid-rollout: `candidate` if any was one. */
  sideRead: 'candidate' | 'stable' | undefined;

  constructor(
    readonly snapshot: Snapshot,
    readonly label?: string,
    readonly side: Side = STABLE,
    /** Older changes of prompts, oldest first, for a compile by version. */
    private readonly past = NO_PAST,
  ) {
    this.revision = snapshot.revision;
    this.pointers = snapshot.pointersOf(label);
    this.site = this.version('site', SITE_ID)?.body ?? NO_SITE;
    this.tags = this.#tags();
  }

  static of(snapshot: Snapshot, environment: Environment, past?: readonly Change<'prompt'>[]): View {
    return new View(snapshot, labelOf(environment), sideOf(environment.rolloutKey), past);
  }

  /** The same documents, as another request sees them. */
  at(environment: Environment): View {
    return View.of(this.snapshot, environment, this.past);
  }

  /** The version that is served. A prompt that lacks the label has none, and any other document has its newest. */
  version<K extends DocumentKind>(kind: K, id: string): DocumentVersion<K> | undefined {
    const pointer = this.pointers[kind].get(id);
    const labelled = pointer && (this.#read(pointer) as DocumentVersion<K> | undefined);
    return labelled ?? (kind === 'prompt' && this.label !== undefined ? undefined : this.snapshot.get(kind, id));
  }

  /** The names of the prompts that are served, in order. */
  promptNames(): string[] {
    const names = this.label === undefined ? this.snapshot.records.prompt.keys() : this.pointers.prompt.keys();
    return [...names].filter((name) => this.version('prompt', name)).sort();
  }

  /** The stored partials that a compile of this prompt can include, with the version that each has here. */
  partialsOf(root: Prompt, named?: Iterable<string>): Map<string, PromptVersion | undefined> {
    return partialsReached(root, (name) => this.version('prompt', name), named);
  }

  app(chatAppId: string): App | undefined {
    return this.version('app', chatAppId)?.body;
  }

  prompt(name: string, { label, version, asOf }: PromptSelector): PromptVersion | undefined {
    if (label !== undefined) return this.version('prompt', name);
    const newest = this.snapshot.get('prompt', name);
    if (version !== undefined) {
      const wanted = (change: Change<'prompt'>): boolean => change.id === name && change.version === version;
      return newest && (wanted(newest) ? newest : this.past.filter(isVersion).find(wanted));
    }
    if (asOf === undefined || (newest && newest.revision <= asOf)) return newest;
    const then = this.past.findLast((change) => change.id === name && change.revision <= asOf);
    return isVersion(then) ? then : undefined;
  }

  isCandidate({ body: { rollout } }: Pointer): boolean {
    return rollout !== undefined && this.side(rollout.id, rollout.percent);
  }

  #read(pointer: Pointer): DocumentVersion | undefined {
    if (this.isCandidate(pointer)) this.sideRead = 'candidate';
    else if (pointer.body.rollout) this.sideRead ??= 'stable';
    return this.#pointedTo(pointer);
  }

  #pointedTo(pointer: Pointer | undefined): DocumentVersion | undefined {
    return pointer && this.isCandidate(pointer) ? pointer.candidate : pointer?.target;
  }

  /** The same map comes back while it holds the same tags, since work on them is remembered by it. */
  #tags(): Tags {
    const [records, pointers] = [
      this.snapshot.records.tag,
      this.pointers.tag.size > 0 ? this.pointers.tag : NO_POINTERS.tag,
    ];
    let mix = '';
    for (const [id, percent] of rolloutsAmong(pointers)) mix += Number(this.side(id, percent));
    const maps = tagMaps(records)(pointers);
    let tags = maps.get(mix);
    if (!tags) {
      const bodyOf = (id: string, newest: Tag): Tag => (this.#pointedTo(pointers.get(id))?.body ?? newest) as Tag;
      tags = new Map([...records.values()].filter(isVersion).map(({ id, body }) => [id, bodyOf(id, body)]));
      maps.set(mix, tags);
    }
    return tags;
  }
}

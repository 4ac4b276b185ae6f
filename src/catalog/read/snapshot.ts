import type { Kind } from '../../../schemas/bundle.js';
import type { App, Site, Tag } from '../../../schemas/documents.js';
import type { Configuration, PromptSelector, PromptVersion } from '../../compiler/configuration.js';
import { memoize } from '../../memoize.js';
import { isVersion, type Change, type Version } from '../../store/change.js';

export const SITE_ID = 'site';
const NO_SITE: Site = {};

/** Each document's last change, deletions included: versions go on counting after one. */
export type Records = { readonly [K in Kind]: ReadonlyMap<string, Change<K>> };

export function labelId(name: string, label: string): string {
  return `${name}/${label}`;
}

export function parseLabelId(id: string): { name: string; label: string } {
  const [name = '', label = ''] = id.split('/');
  return { name, label };
}

const liveIn = memoize((records: ReadonlyMap<string, Change>) =>
  [...records.values()].filter(isVersion).sort((a, b) => (a.id < b.id ? -1 : 1)),
);

const tagsIn = memoize(
  (records: Records['tag']) => new Map([...records.values()].filter(isVersion).map(({ id, body }) => [id, body])),
);

const labelsIn = memoize((records: Records['label']) => {
  const byPrompt = new Map<string, Map<string, Version<'label'>>>();
  for (const version of liveIn(records) as Version<'label'>[]) {
    const { name, label } = parseLabelId(version.id);
    byPrompt.set(name, (byPrompt.get(name) ?? new Map<string, Version<'label'>>()).set(label, version));
  }
  return byPrompt;
});

/** The whole configuration at one revision. It never changes, so no reader can see a mix of two. */
export class Snapshot implements Configuration {
  static readonly EMPTY = new Snapshot(
    { site: new Map(), tag: new Map(), app: new Map(), prompt: new Map(), label: new Map(), key: new Map() },
    undefined,
    undefined,
    0,
  );

  readonly revision: number;
  readonly site: Site;
  readonly tags: ReadonlyMap<string, Tag>;

  private constructor(
    readonly records: Records,
    readonly head: Change | undefined,
    /** The stamp of the history's first change: random, never shown, and the same on every replica. */
    readonly origin: string | undefined,
    /** A guess at the memory that its records keep in use. */
    readonly bytes: number,
  ) {
    this.revision = head?.revision ?? 0;
    this.site = records.site.get(SITE_ID)?.body ?? NO_SITE;
    this.tags = tagsIn(records.tag);
  }

  /** The kinds that the changes leave alone keep their identity, and with it all that was worked out from them. */
  advance(changes: readonly Change[]): Snapshot {
    const copies: Partial<Record<Kind, Map<string, Change>>> = {};
    let { bytes } = this;
    for (const change of changes) {
      const records = (copies[change.kind] ??= new Map<string, Change>(this.records[change.kind]));
      bytes += change.bytes - (records.get(change.id)?.bytes ?? 0);
      records.set(change.id, change);
    }
    return new Snapshot(
      { ...this.records, ...copies } as Records,
      changes.at(-1) ?? this.head,
      this.origin ?? changes[0]?.stamp,
      bytes,
    );
  }

  get<K extends Kind>(kind: K, id: string): Version<K> | undefined {
    const change = this.records[kind].get(id);
    return isVersion(change) ? change : undefined;
  }

  /** Ordered by id. */
  all<K extends Kind>(kind: K): readonly Version<K>[] {
    return liveIn(this.records[kind]) as Version<K>[];
  }

  /** By label. */
  labelsOf(name: string): ReadonlyMap<string, Version<'label'>> {
    return labelsIn(this.records.label).get(name) ?? new Map();
  }

  app(chatAppId: string): App | undefined {
    return this.get('app', chatAppId)?.body;
  }

  /** Knows the newest and the labelled versions. For older ones, see `withPast`. */
  prompt(name: string, { label, version, asOf = Infinity }: PromptSelector): PromptVersion | undefined {
    if (label !== undefined) return this.get('label', labelId(name, label))?.target;
    const newest = this.get('prompt', name);
    return newest && newest.revision <= asOf && (version ?? newest.version) === newest.version ? newest : undefined;
  }
}

/** Adds older changes of prompts, oldest first, for a compile by version. */
export function withPast(snapshot: Snapshot, past: readonly Change<'prompt'>[]): Configuration {
  if (past.length === 0) return snapshot;
  const { revision, site, tags } = snapshot;
  return {
    revision,
    site,
    tags,
    app: (chatAppId) => snapshot.app(chatAppId),
    prompt(name, selector) {
      const { version, asOf } = selector;
      const known = snapshot.prompt(name, selector);
      if (known) return known;
      const changes = past.filter((change) => change.id === name && change.revision <= revision);
      if (version !== undefined)
        return changes.filter(isVersion).find((change) => change.version === version && snapshot.get('prompt', name));
      const then = asOf === undefined ? undefined : changes.findLast((change) => change.revision <= asOf);
      return isVersion(then) ? then : undefined;
    },
  };
}

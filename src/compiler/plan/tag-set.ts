import type { TagDecision } from '../../../schemas/compile-result.js';
import type { Tag } from '../../../schemas/documents.js';
import type { Phase } from '../../../schemas/dynamic.js';
import { tagId } from '../../../schemas/features.js';
import { memoize } from '../../memoize.js';
import type { Configuration } from '../configuration.js';
import type { Layers } from './layers.js';
import { decideTags } from './tag-decisions.js';

/** An app's tags, in prompt order. */
export type TagSet = readonly Tag[];

type TagSource = Pick<Configuration, 'site' | 'tags'>;

const NONE = {};

const order = (a: string, b: string): number => Number(a > b) - Number(a < b);

/** Works out which tags an app has, and remembers that for as long as the documents that decide it live. */
export class TagSets {
  readonly #globalsIn = memoize((tags: Configuration['tags']) =>
    [...tags.values()].filter(isGlobal).sort((a, b) => order(a.scope, b.scope) || order(a.tag, b.tag)),
  );
  /** By all tags, the site, the phase and then the app's settings. */
  readonly #remembered = memoize((_tags: object) =>
    memoize((_site: object) => memoize((_phase: object) => new WeakMap<object, TagSet>())),
  );

  decisions(layers: Layers, phase: Phase | undefined, { tags }: TagSource): TagDecision[] {
    return decideTags(layers, phase, tags, this.#globalsIn(tags));
  }

  /** The same array comes back for as long as the documents that decide it stay the same. */
  of(layers: Layers, phase: Phase | undefined, config: TagSource): TagSet {
    const [, app, request] = layers;
    if (request.features?.tags) return this.#resolve(layers, phase, config);

    const byApp = this.#remembered(config.tags)(config.site)(phase ?? NONE);
    const settings = app.features?.tags ?? NONE;
    let tags = byApp.get(settings);
    if (!tags) byApp.set(settings, (tags = this.#resolve(layers, phase, config)));
    return tags;
  }

  #resolve(layers: Layers, phase: Phase | undefined, config: TagSource): TagSet {
    return includedTags(this.decisions(layers, phase, config), config.tags);
  }
}

export function includedTags(decisions: readonly TagDecision[], tags: Configuration['tags']): TagSet {
  return decisions.filter(({ included }) => included).map((ref) => tags.get(tagId(ref)) as Tag);
}

export function isGlobal(tag: Tag): boolean {
  return tag.usageMode === 'global' || tag.chatAppId === 'chat-app-global';
}

export function sameTags(a: TagSet, b: TagSet): boolean {
  return a === b || (a.length === b.length && a.every((tag, index) => tag === b[index]));
}

import type { Tag } from '../../../schemas/documents.js';
import type { Phase } from '../../../schemas/dynamic.js';
import { tagId } from '../../../schemas/features.js';
import { memoize } from '../../memoize.js';
import type { Configuration } from '../configuration.js';
import type { Layers } from './layers.js';
import { decideTags } from './tag-decisions.js';

/** An app's tags, in prompt order. */
export type TagSet = readonly Tag[];

// By all tags, the site, the phase and then the app's settings.
const remembered = memoize((_tags: object) =>
  memoize((_site: object) => memoize((_phase: object) => new WeakMap<object, TagSet>())),
);
const NONE = {};

/** The same array comes back for as long as the documents that decide it stay the same. */
export function resolveTags(layers: Layers, phase: Phase | undefined, config: Configuration): TagSet {
  const resolve = (): TagSet =>
    decideTags(layers, phase, config.tags)
      .filter(({ included }) => included)
      .map((ref) => config.tags.get(tagId(ref)) as Tag);
  const [, app, request] = layers;
  if (request.features?.tags) return resolve();

  const byApp = remembered(config.tags)(config.site)(phase ?? NONE);
  const settings = app.features?.tags ?? NONE;
  let tags = byApp.get(settings);
  if (!tags) byApp.set(settings, (tags = resolve()));
  return tags;
}

export function sameTags(a: TagSet, b: TagSet): boolean {
  return a === b || (a.length === b.length && a.every((tag, index) => tag === b[index]));
}

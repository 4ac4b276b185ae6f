import { blockKey } from '../../cache/block-cache.js';
import { mapInSlices } from '../../capacity/slices.js';
import { layersOf } from '../../compiler/plan/layers.js';
import { sameTags, type TagSet, type TagSets } from '../../compiler/plan/tag-set.js';
import { canChangeBlocks, rolloutsAmong } from '../read/pointers.js';
import { mixesOf, sideIn } from '../read/sides.js';
import type { Snapshot } from '../read/snapshot.js';
import { View } from '../read/view.js';
import { appsReached, reachesAllApps, shiftsOf } from './shifts.js';

/** The cache keys of exactly the tag blocks that some label or side had before, and that none has now. */
export async function outdatedBlockKeys(before: Snapshot, after: Snapshot, tagSets: TagSets): Promise<string[]> {
  // Undefined stands for the site alone, and is there only with every app.
  const apps = new Set<string | undefined>();
  await mapInSlices(shiftsOf(before, after), (shift) => {
    if (!shift) return;
    for (const id of apps.has(undefined) ? shift.changed.app : appsReached(shift)) apps.add(id);
    if (reachesAllApps(shift)) apps.add(undefined);
  });
  if (apps.size === 0) return [];

  const [oldViews, newViews] = [blockViews(before), blockViews(after)];
  const keys = await mapInSlices(apps, (chatAppId) => {
    const tagsIn = (view: View): TagSet[] =>
      chatAppId !== undefined && !view.app(chatAppId)
        ? []
        : [tagSets.of(layersOf({ chatAppId }, view), undefined, view)];
    const current = newViews.flatMap(tagsIn);
    const gone = oldViews.flatMap(tagsIn).filter((old) => !current.some((tags) => sameTags(old, tags)));
    // A label holds a copy of its version, so two sets can differ and yet have one key.
    const keyOf = (tags: TagSet): string => blockKey(chatAppId, tags);
    return gone.map(keyOf).filter((key) => !current.some((tags) => keyOf(tags) === key));
  });
  return [...new Set(keys.flat())];
}

/** The views that can differ in an app's tags. */
function blockViews(snapshot: Snapshot): View[] {
  const labelled = [...snapshot.labels].flatMap(([label, pointers]) => {
    if (!canChangeBlocks(pointers)) return [];
    const { site, tag, app } = pointers;
    const rollouts = new Map([site, tag, app].flatMap((ofKind) => [...rolloutsAmong(ofKind)]));
    return mixesOf(rollouts).map((mix) => new View(snapshot, label, sideIn(mix)));
  });
  return [new View(snapshot), ...labelled];
}

import { blockKey } from '../../cache/block-cache.js';
import { COST, spend } from '../../capacity/effort.js';
import { mapInSlices } from '../../capacity/slices.js';
import { layersOf } from '../../compiler/plan/layers.js';
import { sameTags, type TagSet, type TagSets } from '../../compiler/plan/tag-set.js';
import type { Snapshot } from '../read/snapshot.js';

/** The ids of the apps whose blocks may differ between two snapshots, in order. */
export function candidateApps(before: Snapshot, after: Snapshot): string[] {
  const reachesAll = before.site !== after.site || before.tags !== after.tags;
  if (!reachesAll && before.records.app === after.records.app) return [];
  spend((before.records.app.size + after.records.app.size) * COST.step);
  const ids = [...new Set([...before.records.app.keys(), ...after.records.app.keys()])];
  return ids.filter((id) => reachesAll || before.app(id) !== after.app(id)).sort();
}

/** The cache keys of exactly the apps whose tags differ. */
export async function outdatedBlockKeys(before: Snapshot, after: Snapshot, tagSets: TagSets): Promise<string[]> {
  const keys = await mapInSlices([undefined, ...candidateApps(before, after)], (chatAppId) => {
    const [old, current] = [tagsOf(before, chatAppId, tagSets), tagsOf(after, chatAppId, tagSets)];
    return old && !(current && sameTags(old, current)) ? blockKey(chatAppId, old) : undefined;
  });
  return keys.filter((key) => key !== undefined);
}

function tagsOf(snapshot: Snapshot, chatAppId: string | undefined, tagSets: TagSets): TagSet | undefined {
  if (chatAppId !== undefined && !snapshot.app(chatAppId)) return undefined;
  return tagSets.of(layersOf({ chatAppId }, snapshot), undefined, snapshot);
}

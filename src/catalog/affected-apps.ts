import { setImmediate as breathe } from 'node:timers/promises';
import { blockKey } from '../cache/block-cache.js';
import { layersOf } from '../compiler/layers.js';
import { resolveTags, sameTags, type TagSet } from '../compiler/tag-set.js';
import type { Snapshot } from './snapshot.js';
import type { Staged } from './stage.js';

const SLICE_MS = 5;

/** Visits each app that the changes may touch, leaving room for compiles in between. */
export async function forEachCandidate(
  { before, after, changes }: Staged,
  visit: (chatAppId: string) => void,
): Promise<void> {
  const reachesAll = changes.some(({ kind }) => kind === 'site' || kind === 'tag');
  const apps = reachesAll ? [...before.all('app'), ...after.all('app')] : changes.filter(({ kind }) => kind === 'app');
  let sliceStart = performance.now();
  for (const chatAppId of [...new Set(apps.map(({ id }) => id))].sort()) {
    visit(chatAppId);
    if (performance.now() - sliceStart < SLICE_MS) continue;
    await breathe();
    sliceStart = performance.now();
  }
}

/** The cache keys of exactly the apps whose tags the changes alter. */
export async function outdatedBlockKeys(staged: Staged): Promise<string[]> {
  const keys: string[] = [];
  const visit = (chatAppId?: string): void => {
    const old = tagsOf(staged.before, chatAppId);
    if (!old) return;
    const current = tagsOf(staged.after, chatAppId);
    if (!current || !sameTags(old, current)) keys.push(blockKey(chatAppId, old));
  };
  visit();
  await forEachCandidate(staged, visit);
  return keys;
}

function tagsOf(snapshot: Snapshot, chatAppId: string | undefined): TagSet | undefined {
  if (chatAppId !== undefined && !snapshot.app(chatAppId)) return undefined;
  return resolveTags(layersOf({ chatAppId }, snapshot), undefined, snapshot);
}

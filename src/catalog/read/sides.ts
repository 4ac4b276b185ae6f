import { hash } from 'node:crypto';

/** Says for each rollout whether it gets the candidates. */
export type Side = (rolloutId: number, percent: number) => boolean;

/** How many mixes of rollouts are checked in full, and have their tags kept. */
export const MOST_MIXES = 16;

export const STABLE: Side = () => false;

/** A key's place in a rollout depends on nothing that changes while it runs, and differs from one rollout to the next. */
export function sideOf(rolloutKey: string | null | undefined): Side {
  if (!rolloutKey) return STABLE;
  let [lastId, place] = [0, 0];
  return (rolloutId, percent) => {
    if (rolloutId !== lastId) {
      [lastId, place] = [rolloutId, parseInt(hash('sha256', `${rolloutId}:${rolloutKey}`).slice(0, 8), 16) % 100];
    }
    return place < percent;
  };
}

export function sideIn(rolloutIds: readonly number[]): Side {
  return (rolloutId) => rolloutIds.includes(rolloutId);
}

/**
 * The mixes of rollouts that checks look at. Of a few, that is every one. Of more it is none, each alone and all at once,
 * in which a missing partial still shows.
 */
export function mixesOf(rollouts: ReadonlyMap<number, number>): number[][] {
  const ids = [...rollouts.keys()];
  if (2 ** ids.length > MOST_MIXES) return [[], ...ids.map((id) => [id]), ids];
  return ids.reduce((mixes, id) => [...mixes, ...mixes.map((mix) => [...mix, id])], [[]] as number[][]);
}

import { hash } from 'node:crypto';

/** Says for each rollout whether it gets the candidates. */
export type Side = (rolloutId: number, percent: number) => boolean;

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
 * The mixes of rollouts that checks look at: none, each alone, and all at once. There are too many to try every one,
 * and a missing partial already shows in one of these.
 */
export function mixesOf(rollouts: ReadonlyMap<number, number>): number[][] {
  const ids = [...rollouts.keys()];
  return [[], ...ids.map((id) => [id]), ...(ids.length > 1 ? [ids] : [])];
}

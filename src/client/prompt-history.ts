import { LIMITS } from '../../schemas/limits.js';
import { isVersion, type Change } from '../store/change.js';

/** In memory, a version takes up to about three times its text. */
const MOST_BYTES = 3 * LIMITS.feedHistoryBytes;

type Versions = readonly Change<'prompt'>[];

/** By name: a prompt's changes up to its last, oldest first. The oldest may be missing, but none in between. */
export type PromptHistory = ReadonlyMap<string, Versions>;

export function advanceHistory(before: PromptHistory, changes: Versions): PromptHistory {
  if (changes.length === 0) return before;
  const advanced = new Map<string, Change<'prompt'>[]>();
  for (const change of changes) {
    const held = advanced.get(change.id) ?? [...(before.get(change.id) ?? [])];
    advanced.set(change.id, follows(change, held.at(-1)) ? (held.push(change), held) : [change]);
  }
  // No compile can name a version of a deleted prompt.
  for (const versions of advanced.values()) if (!isVersion(versions.at(-1))) versions.splice(0, versions.length - 1);
  return trimmed(new Map([...before, ...advanced]));
}

/** The change that stood at a revision: `none` if the prompt was yet to be written, and `unknown` if it is not held. */
export function changeAsOf(versions: Versions = [], revision: number): Change<'prompt'> | 'none' | 'unknown' {
  const [first] = versions;
  const isWhole = !first || (first.version === 1 && isVersion(first));
  return versions.findLast((change) => change.revision <= revision) ?? (isWhole ? 'none' : 'unknown');
}

/** A deletion keeps the number of the version ahead of it. */
function follows({ action, version }: Change, last: Change | undefined): boolean {
  if (!last || (action === 'create') !== (last.action === 'delete')) return false;
  return version === last.version + (action === 'delete' ? 0 : 1);
}

function trimmed(history: PromptHistory): PromptHistory {
  const older = [...history.values()].flatMap((versions) => versions.slice(0, -1));
  let bytes = 0;
  const cut = older.sort((a, b) => b.revision - a.revision).find((change) => (bytes += change.bytes) > MOST_BYTES);
  if (!cut) return history;
  const kept = (versions: Versions): Versions =>
    versions.filter((change) => change.revision > cut.revision || change === versions.at(-1));
  return new Map([...history].map(([name, versions]) => [name, kept(versions)]));
}

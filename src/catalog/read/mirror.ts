import { Kind } from '../../../schemas/bundle.js';
import type { Remote } from '../../remote/remote.js';
import type { Change } from '../../store/change.js';
import { Snapshot } from './snapshot.js';

/** Copying more at once would hold up the main thread. */
const MESSAGE_BYTES = 1024 * 1024;

export type MirrorCalls = { advance: Mirror['advance'] };

/** A worker's copy of a snapshot. */
export class Mirror {
  snapshot = Snapshot.EMPTY;

  readonly advance = (changes: readonly Change[], fromEmpty: boolean): void => {
    this.snapshot = (fromEmpty ? Snapshot.EMPTY : this.snapshot).advance(changes);
  };
}

const mirrored = new WeakMap<object, Snapshot>();

/** Makes the worker's mirror the same as `snapshot`, by sending what it lacks. */
export async function updateMirror<Api extends MirrorCalls>(remote: Remote<Api>, snapshot: Snapshot): Promise<void> {
  const worker = remote as unknown as Remote<MirrorCalls>;
  const held = mirrored.get(worker) ?? Snapshot.EMPTY;
  if (held === snapshot) return;
  const { changes, fromEmpty } = difference(held, snapshot);
  await sendInParts(changes, (part, isFirst) => worker.call('advance', part, fromEmpty && isFirst));
  mirrored.set(worker, snapshot);
}

/** Sends at least one part, if only an empty one. */
export async function sendInParts(
  changes: readonly Change[],
  send: (part: readonly Change[], isFirst: boolean) => Promise<void>,
): Promise<void> {
  let [part, bytes, isFirst] = [[] as Change[], 0, true];
  for (const change of changes) {
    part.push(change);
    if ((bytes += change.bytes) < MESSAGE_BYTES) continue;
    await send(part, isFirst);
    [part, bytes, isFirst] = [[], 0, false];
  }
  await send(part, isFirst);
}

/** The changes that turn one snapshot into the other. A replay or a restore can go backwards, and then starts anew. */
export function difference(from: Snapshot, to: Snapshot): { changes: Change[]; fromEmpty: boolean } {
  const fromEmpty =
    !to.head || Kind.options.some((kind) => differing(from, to, kind).some(({ id }) => !to.records[kind].has(id)));
  const changes = Kind.options.flatMap((kind) => differing(to, fromEmpty ? Snapshot.EMPTY : from, kind));
  // The last change gives a snapshot its revision.
  return { fromEmpty, changes: to.head ? [...changes, to.head] : changes };
}

/** The records of one snapshot that the other does not share. No worker needs the keys. */
function differing({ records }: Snapshot, other: Snapshot, kind: Kind): Change[] {
  if (kind === 'key' || records[kind] === other.records[kind]) return [];
  return [...records[kind].values()].filter((change: Change) => other.records[kind].get(change.id) !== change);
}

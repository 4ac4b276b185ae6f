import type { Kind } from '../../../schemas/bundle.js';
import type { DocumentRef } from '../../../schemas/documents.js';
import { memoize } from '../../memoize.js';
import { isVersion, type Change, type DocumentVersion, type Version } from '../../store/change.js';
import { advancePointers, NO_POINTERS, parseLabelId, type Pointer, type Pointers } from './pointers.js';

export const SITE_ID = 'site';

/** Each document's last change, deletions included: versions go on counting after one. */
export type Records = { readonly [K in Kind]: ReadonlyMap<string, Change<K>> };

const liveIn = memoize((records: ReadonlyMap<string, Change>) =>
  [...records.values()].filter(isVersion).sort((a, b) => (a.id < b.id ? -1 : 1)),
);

/** The whole configuration at one revision. It never changes, so no reader can see a mix of two. A compile reads a `View` of it. */
export class Snapshot {
  static readonly EMPTY = new Snapshot(
    { site: new Map(), tag: new Map(), app: new Map(), prompt: new Map(), label: new Map(), key: new Map() },
    new Map(),
    undefined,
    undefined,
    0,
  );

  readonly revision: number;

  private constructor(
    readonly records: Records,
    /** The label records again, by label. */
    readonly labels: ReadonlyMap<string, Pointers>,
    readonly head: Change | undefined,
    /** The stamp of the history's first change: random, never shown, and the same on every replica. */
    readonly origin: string | undefined,
    /** A guess at the memory that its records keep in use. */
    readonly bytes: number,
  ) {
    this.revision = head?.revision ?? 0;
  }

  /** The kinds that the changes leave alone keep their identity, and with it all that was worked out from them. */
  advance(changes: readonly Change[]): Snapshot {
    const copies: Partial<Record<Kind, Map<string, Change>>> = {};
    let { bytes } = this;
    const labels: Change<'label'>[] = [];
    const recordsOf = (kind: Kind): ReadonlyMap<string, Change> => copies[kind] ?? this.records[kind];
    for (const given of changes) {
      const change = given.target ? sharingBodies(given, recordsOf) : given;
      if (change.kind === 'label') labels.push(change as Change<'label'>);
      const records = (copies[change.kind] ??= new Map<string, Change>(this.records[change.kind]));
      bytes += change.bytes - (records.get(change.id)?.bytes ?? 0);
      records.set(change.id, change);
    }
    return new Snapshot(
      { ...this.records, ...copies } as Records,
      advancePointers(this.labels, labels),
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

  pointersOf(label: string | undefined): Pointers {
    return (label !== undefined && this.labels.get(label)) || NO_POINTERS;
  }

  /** A document's pointers, in the order of their labels. */
  labelsOf({ kind, id }: DocumentRef): [label: string, pointer: Pointer][] {
    const found: [string, Pointer][] = [];
    for (const [label, pointers] of this.labels) {
      const pointer = pointers[kind].get(id);
      if (pointer) found.push([label, pointer]);
    }
    return found.sort(([a], [b]) => (a < b ? -1 : 1));
  }
}

/** A label's row comes with its own copy of each version. Most are a document's newest, whose body can stand for the copy. */
function sharingBodies(label: Change, recordsOf: (kind: Kind) => ReadonlyMap<string, Change>): Change {
  const { kind, id } = parseLabelId(label.id);
  const newest = recordsOf(kind).get(id);
  const shared = (copy: DocumentVersion | undefined): DocumentVersion | undefined =>
    copy && newest?.body && newest.version === copy.version
      ? { version: copy.version, revision: copy.revision, body: newest.body as DocumentVersion['body'] }
      : copy;
  return Object.assign({}, label, { target: shared(label.target), candidate: shared(label.candidate) });
}

import { hash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { FeedPage } from '../../../schemas/feed.js';
import { LIMITS } from '../../../schemas/limits.js';
import { MEMORY } from '../../capacity/memory.js';
import { memoize } from '../../memoize.js';
import { VERSION } from '../../package.js';
import { isVersion, type Change } from '../../store/change.js';
import type { Past } from '../read/past.js';
import type { Snapshot } from '../read/snapshot.js';
import { toFeed } from './feed-change.js';

/** A page ends with the change that takes it to this size. Small ones let a thousand clients start at once. */
const PAGE_BYTES = 256 * 1024;

const inOrder = memoize(({ records: { site, tag, app, prompt, label } }: Snapshot) =>
  [site, tag, app, prompt, label].flatMap((ofKind): Change[] => [...ofKind.values()]).sort((a, b) => a.seq - b.seq),
);

type Row = Pick<Change, 'seq' | 'stamp'>;

/** How far a client has come. */
interface Place {
  /** It has no document that was deleted up to this row. During its first load, that is the head at the start. */
  readonly known: Row;
  readonly after: number;
}

/** A stamp is never shown, since the first one signs what Redis holds. */
export function cursorOf({ seq, stamp }: Row, after: number = seq): string {
  return `${seq}.${after}.${hash('sha256', `feed ${stamp} ${after}`, 'hex').slice(0, 16)}`;
}

/** That of the newest row which the cursor names. */
export function seqOf(cursor: string | undefined): number {
  return cursor === undefined ? 0 : parseInt(cursor);
}

/**
 * The history as far as a compile can reach it: each document's and label's last change, and the older versions of the
 * prompts that exist. All clients at one cursor share the bytes of its page.
 */
export class Pages {
  readonly #bytes = new LRUCache<string, Buffer, () => Promise<FeedPage>>({
    maxSize: MEMORY.feedPages,
    sizeCalculation: ({ length }) => length + 500,
    fetchMethod: async (_key, _old, { context }) => Buffer.from(JSON.stringify(await context())),
    ignoreFetchAbort: true,
  });

  constructor(private readonly past: Past) {}

  after(cursor: string | undefined, snapshot: Snapshot): Promise<Buffer> {
    const context = (): Promise<FeedPage> => this.#page(cursor, snapshot);
    return this.#bytes.forceFetch(`${cursor} ${snapshot.head?.stamp}`, { context });
  }

  async #page(cursor: string | undefined, snapshot: Snapshot): Promise<FeedPage> {
    const head = snapshot.head as Change;
    const place = await this.#placeOf(cursor, head);
    const { known, after: from } = place ?? { known: head, after: 0 };
    const { older, upTo } = await this.#olderPrompts(from, snapshot);
    // A deleted prompt may be the partial of a pinned version. No compile reaches any other deleted document.
    const matters = (change: Change): boolean =>
      change.seq > known.seq || change.kind === 'prompt' || isVersion(change);
    const current = inOrder(snapshot).filter((change) => change.seq > from && change.seq <= upTo && matters(change));

    const changes: Change[] = [];
    let bytes = 0;
    for (const change of [...current, ...older].sort((a, b) => a.seq - b.seq)) {
      changes.push(change);
      if ((bytes += change.bytes) >= PAGE_BYTES) break;
    }
    const last = bytes >= PAGE_BYTES ? (changes.at(-1) as Change) : head;
    return {
      release: VERSION,
      revision: snapshot.revision,
      cursor: cursorOf(last.seq < known.seq ? known : last, last.seq),
      reset: !place,
      more: last.seq < head.seq,
      changes: changes.map(toFeed),
    };
  }

  /** Undefined unless the cursor is one of this history. */
  async #placeOf(cursor: string | undefined, head: Change): Promise<Place | undefined> {
    const [seq, after] = [seqOf(cursor), Number(cursor?.split('.')[1])];
    if (seq === 0 || seq > head.seq) return undefined;
    const stamp = seq === head.seq ? head.stamp : await this.past.read((log) => log.stampAt(seq, head));
    return stamp && cursorOf({ seq, stamp }, after) === cursor ? { known: { seq, stamp }, after } : undefined;
  }

  /** Enough to fill a page. None is missing up to `upTo`. */
  async #olderPrompts(from: number, snapshot: Snapshot): Promise<{ older: Change[]; upTo: number }> {
    const [older, head] = [[] as Change[], snapshot.head as Change];
    let [seq, bytes] = [from, 0];
    // A prompt that has not changed since has no older version there.
    if (![...snapshot.records.prompt.values()].some((last) => last.seq > from)) return { older, upTo: head.seq };
    while (bytes < PAGE_BYTES) {
      const after = seq;
      const rows = await this.past.read((log) => log.olderPrompts(after, head, LIMITS.feedHistoryBytes, PAGE_BYTES));
      if (rows.length === 0) return { older, upTo: head.seq };
      for (const row of rows) {
        seq = row.seq;
        if (!snapshot.get('prompt', row.id)) continue;
        older.push(row);
        bytes += row.bytes;
      }
    }
    return { older, upTo: seq };
  }
}

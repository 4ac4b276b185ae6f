import type { HistoryEntry } from '../../../schemas/bundle.js';
import { slicer } from '../../capacity/slices.js';
import type { Visit } from '../../capacity/visit.js';
import { entryFieldsOf, type Change } from '../../store/change.js';
import type { Past } from '../read/past.js';
import type { Snapshot } from '../read/snapshot.js';
import { View } from '../read/view.js';

const PIECE_LENGTH = 64 * 1024;
/** A page of the history as rows, parsed and as text. */
const WORKING_BYTES = 12 * 1024 * 1024;

export interface ExportOptions {
  readonly history: boolean;
  /** Whether the history holds the hashes of the keys. */
  readonly keys: boolean;
}

/** A slow client must not keep a document in memory once it is replaced. It can be read from the history again. */
interface Listed extends Pick<Change, 'kind' | 'id' | 'version'> {
  readonly held: WeakRef<Change>;
}

/** The configuration as the JSON of a bundle, in pieces. A history can be far larger than memory. */
export function exportJson(
  snapshot: Snapshot,
  past: Past,
  { history, keys }: ExportOptions,
  visit: Visit,
): AsyncGenerator<string> {
  visit.hold(history ? WORKING_BYTES : Math.min(WORKING_BYTES, snapshot.bytes));
  const head = snapshot.head as Change;
  return piecesOf(new View(snapshot).site, {
    tags: bodiesOf(snapshot.all('tag').map(listed), head, past),
    apps: bodiesOf(snapshot.all('app').map(listed), head, past),
    prompts: bodiesOf(snapshot.all('prompt').map(listed), head, past),
    ...(history && { history: entriesOf(past.changes(head, 1, head.revision, visit.signal), keys) }),
  });
}

function listed(change: Change): Listed {
  return { kind: change.kind, id: change.id, version: change.version, held: new WeakRef(change) };
}

async function* bodiesOf(documents: readonly Listed[], head: Change, past: Past): AsyncGenerator<unknown> {
  for (const { kind, id, version, held } of documents) {
    let change = held.deref();
    if (!change) {
      change = await past.version(kind, id, version);
      await past.read((changeLog) => changeLog.confirm(head));
    }
    yield change?.body;
  }
}

async function* entriesOf(changes: AsyncIterable<Change>, keys: boolean): AsyncGenerator<HistoryEntry> {
  for await (const change of changes) {
    yield { ...entryFieldsOf(change), body: change.kind === 'key' && !keys ? null : change.body };
  }
}

async function* piecesOf(site: object, lists: Record<string, AsyncIterable<unknown>>): AsyncGenerator<string> {
  const pause = slicer();
  let piece = `{"site":${JSON.stringify(site)}`;
  for (const [name, items] of Object.entries(lists)) {
    let separator = '';
    piece += `,"${name}":[`;
    for await (const item of items) {
      piece += separator + JSON.stringify(item);
      separator = ',';
      if (piece.length < PIECE_LENGTH) continue;
      yield piece;
      piece = '';
      await pause();
    }
    piece += ']';
  }
  yield `${piece}}`;
}

import type { HistoryEntry } from '../../schemas/bundle.js';
import { slicer } from '../slices.js';
import { entryFieldsOf } from '../store/change.js';
import type { Visit } from '../visit.js';
import type { Past } from './past.js';
import type { Snapshot } from './snapshot.js';

const PIECE_LENGTH = 64 * 1024;
/** A page of the history as rows, parsed and as text. */
const WORKING_BYTES = 12 * 1024 * 1024;

export interface ExportOptions {
  readonly history: boolean;
  /** Whether the history holds the hashes of the keys. */
  readonly keys: boolean;
}

/** The configuration as the JSON of a bundle, in pieces. A history can be far larger than memory. */
export async function* exportJson(
  snapshot: Snapshot,
  past: Past,
  { history, keys }: ExportOptions,
  visit: Visit,
): AsyncGenerator<string> {
  visit.hold(history ? WORKING_BYTES : Math.min(WORKING_BYTES, snapshot.bytes));
  async function* entries(): AsyncGenerator<HistoryEntry> {
    for await (const change of past.changes(snapshot, 1, snapshot.revision, visit.signal)) {
      yield { ...entryFieldsOf(change), body: change.kind === 'key' && !keys ? null : change.body };
    }
  }
  const bodies = (kind: 'tag' | 'app' | 'prompt'): object[] => snapshot.all(kind).map(({ body }) => body);
  const lists = {
    tags: bodies('tag'),
    apps: bodies('app'),
    prompts: bodies('prompt'),
    ...(history && { history: entries() }),
  };

  const pause = slicer();
  let piece = `{"site":${JSON.stringify(snapshot.site)}`;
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

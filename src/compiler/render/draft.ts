import type { Warning } from '../../../schemas/compile-result.js';
import type { Phase } from '../../../schemas/dynamic.js';
import type { AuthoredMessage } from '../plan/authored-messages.js';
import type { PieceIds } from '../plan/pieces.js';
import { isBlankText, type Segment } from '../segment.js';
import type { Slots } from '../template/scope.js';
import type { Chunk } from '../tokens/chunk.js';

export interface DraftMessage extends AuthoredMessage {
  readonly text: string;
  /** The text, cut by where it came from. */
  readonly segments: readonly Segment[];
  /** The text, cut at seams. */
  readonly chunks: readonly Chunk[];
  readonly tokens: number;
}

/** The authored messages, rendered and counted. Under a budget there may be several drafts before one fits. */
export interface Draft {
  /** The prompt comes first, and is the only one that may be blank. */
  readonly messages: readonly [prompt: DraftMessage, ...DraftMessage[]];
  /** Of all the messages. */
  readonly tokens: number;
  readonly phases: readonly Phase[];
  /** The pieces that it goes without. */
  readonly dropped: PieceIds;
  /** Each knows whether it was printed. */
  readonly slots: Slots | undefined;
  readonly warnings: readonly Warning[];
}

/** By its chunks, since reading `text` would join all of them into one string. */
export function isBlank({ chunks }: DraftMessage): boolean {
  return chunks.every(({ text }) => isBlankText(text));
}

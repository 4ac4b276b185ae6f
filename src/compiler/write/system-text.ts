import type { CacheTtl } from '../../../schemas/call.js';
import type { SystemMessage } from '../formats/message.js';
import type { DraftMessage } from '../render/draft.js';
import { isBlankText, stablePrefix, textsBetween } from '../segment.js';

/** Where the system text stops being the same for every call. */
export interface StableEnd {
  readonly message: number;
  readonly length: number;
}

/** Unlike `join`, this copies nothing. */
const joined = (texts: readonly string[]): string => texts.reduce((all, text) => all + text, '');

/** Undefined if nothing but white space is stable. */
export function stableEndOf(system: readonly DraftMessage[]): StableEnd | undefined {
  let end: StableEnd | undefined;
  for (const [message, { anchor, segments }] of system.entries()) {
    if (anchor !== 'start') break;
    const { length, brokenBy } = stablePrefix(segments);
    if (!textsBetween(segments, 0, length).every(isBlankText)) end = { message, length };
    if (brokenBy !== undefined) break;
  }
  return end;
}

export function systemMessages(system: readonly DraftMessage[], end?: StableEnd, mark?: CacheTtl): SystemMessage[] {
  return system.map(({ text, segments }, index) => {
    if (index !== end?.message) return [{ type: 'text', text }];
    const rest = textsBetween(segments, end.length);
    if (rest.every(isBlankText)) return [{ type: 'text', text, mark }];
    return [
      { type: 'text', text: joined(textsBetween(segments, 0, end.length)), mark },
      { type: 'text', text: joined(rest) },
    ];
  });
}

import type { CacheTtl } from '../../../schemas/call.js';
import type { SystemMessage } from '../formats/message.js';
import type { DraftMessage } from '../render/draft.js';
import { stablePrefix } from '../segment.js';

/** Where the system text stops being the same for every call. */
export interface StableEnd {
  readonly message: number;
  readonly length: number;
}

/** Undefined if nothing but white space is stable. */
export function stableEndOf(system: readonly DraftMessage[]): StableEnd | undefined {
  let end: StableEnd | undefined;
  for (const [message, { anchor, segments, text }] of system.entries()) {
    if (anchor !== 'start') break;
    const { length, brokenBy } = stablePrefix(segments, text);
    if (text.slice(0, length).trim() !== '') end = { message, length };
    if (brokenBy !== undefined) break;
  }
  return end;
}

export function systemMessages(system: readonly DraftMessage[], end?: StableEnd, mark?: CacheTtl): SystemMessage[] {
  return system.map(({ text }, index) => {
    if (index !== end?.message) return [{ type: 'text', text }];
    const rest = text.slice(end.length);
    // Providers refuse a blank block.
    if (rest.trim() === '') return [{ type: 'text', text, mark }];
    return [
      { type: 'text', text: text.slice(0, end.length), mark },
      { type: 'text', text: rest },
    ];
  });
}

import type { Warning } from '../../../schemas/compile-result.js';
import { quote } from '../../quote.js';
import type { SystemText } from '../formats/message.js';
import type { History } from '../plan/history.js';
import type { DraftMessage } from '../render/draft.js';
import { stablePrefix } from '../segment.js';

export interface Marked {
  /** They join to the prompt, unless that is blank. */
  readonly texts: readonly SystemText[];
  readonly warnings: readonly Warning[];
}

export function unmarked({ text }: DraftMessage, ...warnings: Warning[]): Marked {
  return { texts: text.trim() === '' ? [] : [{ text, cached: false }], warnings };
}

/** Marks the end of the prompt's stable part, if the format takes marks and the history has not used them all. */
export function markStablePart(prompt: DraftMessage, { format, messages }: History): Marked {
  const { cacheMarks } = format;
  if (!cacheMarks) return unmarked(prompt);
  const refused = (message: string): Marked => unmarked(prompt, { code: 'no_cache_breakpoint', message });

  const { length, brokenBy } = stablePrefix(prompt.segments, prompt.text);
  const [stable, rest] = [prompt.text.slice(0, length), prompt.text.slice(length)];
  if (stable.trim() === '') {
    const cause =
      brokenBy === undefined ? 'the prompt is blank' : `no line of text comes before ${quote(brokenBy)}. Move it down`;
    return refused(`There is nothing to cache: ${cause}.`);
  }
  if (messages.reduce((marks, message) => marks + cacheMarks.countIn(message), 0) >= cacheMarks.most) {
    return refused(`The messages hold all ${cacheMarks.most} cache marks that are allowed. Remove one.`);
  }
  // Providers refuse a blank block.
  if (rest.trim() === '') return { texts: [{ text: prompt.text, cached: true }], warnings: [] };
  return {
    texts: [
      { text: stable, cached: true },
      { text: rest, cached: false },
    ],
    warnings: [],
  };
}

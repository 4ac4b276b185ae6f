import type { Source } from '../../schemas/compile-result.js';
import type { PlaceholderName } from './template/names.js';
import { fusePassage, uncutPassage, type Passage, type Passages } from './tokens/passage.js';

/** A stretch of a message, and where it came from. Placement, counts, budgets and explain all read a list of these. */
export interface Segment {
  readonly passage: Passage;
  readonly source: Source;
  /** A value that may not close an element around it. */
  readonly guarded: boolean;
  /** Marks where a block may go. */
  readonly placeholder: PlaceholderName | undefined;
  /** The finer segments that this one was fused from. */
  readonly parts: readonly Segment[] | undefined;
}

export function segment(passage: Passage, source: Source, guarded = false): Segment {
  return { passage, source, guarded, placeholder: undefined, parts: undefined };
}

export const NEWLINE = segment(uncutPassage('\n'), { kind: 'separator' });
export const BLANK_LINE = segment(uncutPassage('\n\n'), { kind: 'separator' });

/** Providers refuse such a text. */
export function isBlankText(text: unknown): boolean {
  return typeof text === 'string' && !/\S/.test(text);
}

export function joinSegments(segments: readonly Segment[], passages: Passages): Passage {
  return passages.join(segments.map(({ passage }) => passage));
}

/** One segment that stands for several, for text that many prompts use. */
export function fuseSegments(
  segments: readonly Segment[],
  separator: Segment,
  source: Source,
  passages: Passages,
): Segment {
  const parts: Segment[] = [];
  for (const each of segments) {
    if (parts.length > 0) parts.push(separator);
    parts.push(each);
  }
  return { passage: fusePassage(joinSegments(parts, passages)), source, guarded: false, placeholder: undefined, parts };
}

/** The segments with those that were fused taken apart again. */
export function finestSegments(segments: readonly Segment[], out: Segment[] = []): Segment[] {
  for (const each of segments) {
    if (each.parts) finestSegments(each.parts, out);
    else out.push(each);
  }
  return out;
}

export interface StablePrefix {
  /** Up to the last newline before the first value or slot; all of the prompt if there is none. */
  readonly length: number;
  readonly brokenBy?: string;
}

export function stablePrefix(segments: readonly Segment[]): StablePrefix {
  const first = segments.findIndex(({ source }) => source.kind === 'value' || source.kind === 'slot');
  const ahead = first === -1 ? segments : segments.slice(0, first);
  let length = ahead.reduce((sum, { passage }) => sum + passage.text.length, 0);
  if (first === -1) return { length };
  for (const { passage } of ahead.toReversed()) {
    const lineEnd = passage.text.lastIndexOf('\n') + 1;
    length -= passage.text.length - lineEnd;
    if (lineEnd > 0) break;
  }
  return { length, brokenBy: segments[first]?.source.name };
}

/** The texts between two offsets. Slicing the message's own text would first copy all of them into one string. */
export function textsBetween(segments: readonly Segment[], from: number, to = Infinity): string[] {
  const texts: string[] = [];
  let start = 0;
  for (const { passage } of segments) {
    const { text } = passage;
    if (start < to && start + text.length > from) texts.push(text.slice(Math.max(0, from - start), to - start));
    start += text.length;
  }
  return texts;
}

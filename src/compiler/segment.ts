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

export function stablePrefix(segments: readonly Segment[], prompt: string): StablePrefix {
  let offset = 0;
  for (const { passage, source } of segments) {
    if (source.kind === 'value' || source.kind === 'slot') {
      return { length: prompt.slice(0, offset).lastIndexOf('\n') + 1, brokenBy: source.name };
    }
    offset += passage.text.length;
  }
  return { length: prompt.length };
}

import { COST, spend } from '../../capacity/effort.js';
import { segment, type Segment } from '../segment.js';
import type { Passages } from '../tokens/passage.js';
import { guardValues } from './guard.js';
import { SYSTEM_MESSAGE } from './names.js';
import { checkLength } from './output.js';

/** The state key whose text may mark a place for the system message, without being a template. */
const KEY = 'active_instruction';
const MARKER = /\{\{\s*system_message\s*\}\}|(?<![$\\])\{system_message\}/;

export function takesSystemMessage(key: string, text: string): boolean {
  if (key !== KEY) return false;
  spend(text.length * COST.readCharacter);
  return MARKER.test(text);
}

/** The text, with the message at each marker. Only those segments are `guarded`, and they cannot close the text's elements. */
export function withSystemMessage(text: string, message: string, passages: Passages, offset: number): Segment[] {
  const parts = text.split(MARKER);
  spend(parts.length * COST.parsedNode);
  checkLength((parts.length - 1) * message.length, offset);
  const filling = segment(passages.of(message), { kind: 'value', name: SYSTEM_MESSAGE }, true);
  const segments = parts.flatMap((part) => [filling, segment(passages.of(part), { kind: 'prompt' })]);
  return guardValues(segments.slice(1), passages);
}

import { LIMITS } from '../../../schemas/limits.js';
import { COST, spend } from '../../capacity/effort.js';
import { segment, type Segment } from '../segment.js';
import type { Passages } from '../tokens/passage.js';
import { guardValues } from './guard.js';
import { SYSTEM_MESSAGE } from './names.js';
import { tooMuchOutput } from './print.js';

const MARKER = /\{\{\s*system_message\s*\}\}|(?<![$\\])\{system_message\}/;

/** The text, with the system message at each marker. Those segments are guarded, within the text's own elements. */
export function withSystemMessage(text: string, message: () => string, passages: Passages, offset: number): Segment[] {
  spend(text.length * COST.readCharacter);
  const [first, ...rest] = text.split(MARKER).map((part) => segment(passages.of(part), { kind: 'prompt' }));
  if (rest.length === 0) return [first as Segment];
  spend(rest.length * COST.parsedNode);
  const filling = segment(passages.of(message()), { kind: 'value', name: SYSTEM_MESSAGE }, true);
  if (rest.length * filling.passage.text.length > LIMITS.outputLength) throw tooMuchOutput(offset);
  return guardValues([first as Segment, ...rest.flatMap((part) => [filling, part])], passages);
}

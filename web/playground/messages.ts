import { FORMATS } from '../../src/compiler/formats/formats';
import type { Format } from '../api/types';
import { parseObjects, pretty, same, type JsonObject } from '../json';

/** Undefined unless the message is one plain text, and nothing else. */
function converted(raw: JsonObject, index: number, from: Format, to: Format): JsonObject | undefined {
  if (FORMATS[from].misfit(raw, index)) return undefined;
  const { role, parts } = FORMATS[from].read(raw);
  const text = parts[0]?.type === 'text' ? parts[0].text : '';
  const isPlain = (role === 'user' || role === 'assistant') && same(raw, FORMATS[from].plainMessage(role, text));
  return isPlain ? FORMATS[to].plainMessage(role, text) : undefined;
}

/** Rewrites a history of plain text for another provider. One that would lose anything on the way stays as typed. */
export function convertMessages(typed: string, from: Format, to: Format): string {
  const messages = (parseObjects(typed).value ?? []).map((raw, index) => converted(raw, index, from, to));
  return messages.length > 0 && !messages.includes(undefined) ? pretty(messages) : typed;
}

import { FORMATS } from '../../src/compiler/formats/formats';
import type { Format } from '../api/types';
import { parseObjects, pretty, same, type JsonObject } from '../json';

/** Undefined unless the message is one plain text in some format, and nothing else. */
function converted(raw: JsonObject, index: number, to: Format): JsonObject | undefined {
  for (const from of Object.values(FORMATS)) {
    if (from.misfit(raw, index)) continue;
    const { role, parts } = from.read(raw);
    const text = parts[0]?.type === 'text' ? parts[0].text : '';
    const isPlain = (role === 'user' || role === 'assistant') && same(raw, from.plainMessage(role, text));
    if (isPlain) return FORMATS[to].plainMessage(role, text);
  }
  return undefined;
}

/** Rewrites a history of plain text for a provider. One that would lose anything on the way stays as typed. */
export function convertMessages(typed: string, to: Format): string {
  const given = parseObjects(typed).value ?? [];
  const messages = given.map((raw, index) => converted(raw, index, to));
  return messages.includes(undefined) || same(messages, given) ? typed : pretty(messages);
}

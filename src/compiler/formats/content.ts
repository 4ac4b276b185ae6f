// What the formats have in common: content that is a string or a list of blocks.
import { isJsonObject, type JsonObject } from '../../../schemas/json.js';
import type { Call, Part, Role } from './message.js';

const NO_OBJECTS: readonly JsonObject[] = [];

export function objectsIn(list: unknown): readonly JsonObject[] {
  if (!Array.isArray(list)) return NO_OBJECTS;
  return list.every(isJsonObject) ? list : list.filter(isJsonObject);
}

export function fieldOf(holder: unknown, name: string): unknown {
  return isJsonObject(holder) ? holder[name] : undefined;
}

/** One part for each block. An empty string has none, since providers refuse an empty block. */
export function partsOf(content: unknown, readBlock: (raw: JsonObject) => Part): Part[] {
  if (typeof content === 'string') return content === '' ? [] : [{ type: 'text', text: content }];
  return objectsIn(content).map((raw) => readBlock(raw));
}

export function textOrOther(raw: JsonObject, text = raw.text): Part {
  return typeof text === 'string' ? { type: 'text', text, raw } : { type: 'other', raw };
}

/** What a tool result holds: its texts, or the object that its caller did not write as text. */
export function contentsOf(content: unknown): unknown[] {
  if (typeof content === 'string' || isJsonObject(content)) return [content];
  return objectsIn(content).flatMap(({ text }) => (typeof text === 'string' ? [text] : []));
}

/** For the formats that send tool results in the user's name. */
export function userOrTool(parts: readonly Part[]): Role {
  return parts.every(({ type }) => type === 'toolResult') ? 'tool' : 'user';
}

/** For the formats that keep a message's blocks in `field`. */
export function writeMessages(
  { messages }: Call,
  field: string,
  textBlock: (text: string) => JsonObject,
): JsonObject[] {
  const blockOf = (part: Part): JsonObject => (part.type === 'text' ? (part.raw ?? textBlock(part.text)) : part.raw);
  return messages.map(
    (message) =>
      message.raw ?? { ...(message.replaces ?? { role: message.role }), [field]: message.parts.map(blockOf) },
  );
}

export function transcriptOf({ system, messages }: { system?: unknown; messages: JsonObject[] }): JsonObject[] {
  return system ? [{ role: 'system', content: system }, ...messages] : messages;
}

// What the formats have in common: content that is a string or a list of blocks.
import type { CacheTtl } from '../../../schemas/call.js';
import { isJsonObject, type JsonObject } from '../../../schemas/json.js';
import type { Call, Markable, Media, Outgoing, Part, Role, ToolResult } from './message.js';

/** Shared, since most lists that a message could have are empty. */
export const NONE: readonly never[] = [];

type ReadBlock = (raw: JsonObject) => Part;

export function objectsIn(list: unknown): readonly JsonObject[] {
  if (!Array.isArray(list)) return NONE;
  return list.every(isJsonObject) ? list : list.filter(isJsonObject);
}

export function fieldOf(holder: unknown, name: string): unknown {
  return isJsonObject(holder) ? holder[name] : undefined;
}

export function fieldAt(holder: unknown, ...path: string[]): unknown {
  return path.reduce(fieldOf, holder);
}

/** Without its undefined fields. If that leaves none, it is undefined itself. */
export function defined(fields: JsonObject): JsonObject | undefined {
  let kept: JsonObject | undefined;
  for (const name in fields) if (fields[name] !== undefined) (kept ??= {})[name] = fields[name];
  return kept;
}

const NO_FIELDS = {};

/**
 * `{ ...base, ...more }`, for code that runs on each request. In Node 20, each copy that begins with a spread and then gains a
 * field gets a shape of its own, which slows all code that reads it. `node --log-maps` shows where that happens.
 */
export function extended<Base extends object, More extends object>(base: Base, more: More): Base & More {
  return { ...NO_FIELDS, ...base, ...more };
}

/** Providers refuse an empty list where they take none at all. */
export function unlessEmpty<Item>(list: readonly Item[] | undefined): readonly Item[] | undefined {
  return list?.length ? list : undefined;
}

/** One part for each block. An empty string has none, since providers refuse an empty block. */
export function partsOf(content: unknown, readBlock: ReadBlock): Part[] {
  if (typeof content === 'string') return content === '' ? [] : [{ type: 'text', text: content }];
  return objectsIn(content).map((raw) => readBlock(raw));
}

export function textOrOther(raw: JsonObject, text = raw.text): Part {
  return typeof text === 'string' ? { type: 'text', text, raw } : { type: 'other', raw };
}

export function media(raw: JsonObject, kind: Media['kind'], data: unknown, detail?: unknown): Media {
  const isText = typeof data === 'string' && /^data:(?:text\/|application\/json)/i.test(data);
  return { type: 'media', kind, data, detail, isText, raw };
}

export function kindOfMediaType(mediaType: unknown): Media['kind'] {
  const [top] = typeof mediaType === 'string' ? mediaType.toLowerCase().split('/') : NONE;
  return top === 'image' || top === 'audio' || top === 'video' ? top : 'document';
}

/** A file that has a media type. */
export function typedMedia(raw: JsonObject, mediaType: unknown, data: unknown, detail?: unknown): Media {
  const isText = typeof mediaType === 'string' && /^(?:text\/|application\/json)/i.test(mediaType);
  return { type: 'media', kind: kindOfMediaType(mediaType), data, detail, isText, raw };
}

/** `content` is a text, a list of blocks, or an object that the caller did not write as text. */
export function toolResult(
  raw: JsonObject,
  id: unknown,
  name: unknown,
  content: unknown,
  readBlock: ReadBlock,
): ToolResult {
  if (typeof content === 'string' || isJsonObject(content))
    return { type: 'toolResult', id, name, contents: [content], attachments: NONE, raw };
  const parts = partsOf(content, readBlock);
  const contents = parts.flatMap((part) => (part.type === 'text' ? [part.text] : []));
  return { type: 'toolResult', id, name, contents, attachments: parts.filter(({ type }) => type !== 'text'), raw };
}

/** For the formats that send tool results in the user's name. */
export function userOrTool(parts: readonly Part[]): Role {
  return parts.every(({ type }) => type === 'toolResult' || type === 'mark') ? 'tool' : 'user';
}

/** How long a caller's mark lasts. */
export function ttlOf(mark: unknown): CacheTtl | undefined {
  return mark == null ? undefined : fieldOf(mark, 'ttl') === '1h' ? '1h' : '5m';
}

export function ttlsOf(mark: unknown): readonly CacheTtl[] {
  const ttl = ttlOf(mark);
  return ttl ? [ttl] : NONE;
}

/** The short life is every provider's default, and some models refuse to be told it. */
export function ttlField(ttl: CacheTtl): { ttl?: '1h' } {
  return ttl === '1h' ? { ttl } : {};
}

export interface BlockWriter {
  text(text: string): JsonObject;
  marked?(block: JsonObject, ttl: CacheTtl): JsonObject[];
}

export function blocksOf(parts: readonly Markable<Part>[], writer: BlockWriter): JsonObject[] {
  const blocks: JsonObject[] = [];
  for (const part of parts) {
    const block = part.type === 'text' ? (part.raw ?? writer.text(part.text)) : part.raw;
    if (part.mark && writer.marked) blocks.push(...writer.marked(block, part.mark));
    else blocks.push(block);
  }
  return blocks;
}

/** For the formats that keep a message's blocks in `field`. */
export function writeMessages(
  { messages }: Call,
  field: string,
  writer: BlockWriter,
  roleOf = ({ role }: Outgoing): string => role,
): JsonObject[] {
  return messages.map(
    (message) =>
      message.raw ??
      extended(message.replaces ?? { role: roleOf(message) }, { [field]: blocksOf(message.parts, writer) }),
  );
}

/** For the formats whose system text is a list of the same blocks as a message's content. */
export function writeInBlocks(call: Call, writer: BlockWriter): { system?: JsonObject[]; messages: JsonObject[] } {
  const [system, messages] = [blocksOf(call.system.flat(), writer), writeMessages(call, 'content', writer)];
  return system.length > 0 ? { system, messages } : { messages };
}

export function transcriptOf({ system, messages }: { system?: unknown; messages: JsonObject[] }): JsonObject[] {
  return system ? [{ role: 'system', content: system }, ...messages] : messages;
}

import type { OpenAiRequest } from '../../../schemas/formats.js';
import { isJsonObject, type JsonObject } from '../../../schemas/json.js';
import { extended, fieldOf, media, objectsIn, partsOf, textOrOther, toolResult } from './content.js';
import type { MessageFormat } from './format.js';
import type { NewMessage, Part, Role } from './message.js';
import {
  AI_SDK_BLOCKS,
  ANTHROPIC_BLOCKS,
  foreignBlock,
  foreignField,
  notBlocks,
  RESPONSES_BLOCKS,
  wrongRole,
} from './misfits.js';
import { openaiBody } from './openai-body.js';
import { contentOf, markedResult, marksOn, SPEAKERS, writeList, writerOf } from './openai-content.js';

const ROLES: Record<string, Role> = { ...SPEAKERS, tool: 'tool', function: 'tool' };
const ROLE_NAMES = Object.keys(ROLES);
const FOREIGN_BLOCKS = [...ANTHROPIC_BLOCKS, 'image', ...AI_SDK_BLOCKS, ...RESPONSES_BLOCKS];

const writer = writerOf('text');

/** An assistant may have no content, and a tool's result is also read where it is a bare object. */
function needsBlocks({ role, content }: JsonObject): boolean {
  return role === 'assistant' ? content != null : role !== 'tool' && role !== 'function';
}

function readBlock(raw: JsonObject): Part {
  const { type, image_url: image } = raw;
  if (type === 'image_url') return media(raw, 'image', fieldOf(image, 'url') ?? image, fieldOf(image, 'detail'));
  if (type === 'input_audio') return media(raw, 'audio', fieldOf(raw.input_audio, 'data'));
  return type === 'file' ? media(raw, 'document', fieldOf(raw.file, 'file_data')) : textOrOther(raw);
}

function readCall(raw: JsonObject, called: unknown): Part {
  const input = fieldOf(called, 'arguments') ?? fieldOf(called, 'input');
  return { type: 'toolCall', id: raw.id, name: fieldOf(called, 'name'), input, raw };
}

function writeNew({ role, parts, replaces }: NewMessage): JsonObject {
  if (role === 'tool') return extended(replaces ?? {}, { content: markedResult(replaces?.content, writer) });
  // Calls are in a field of their own, which `replaces` keeps.
  const blocks = parts.filter(({ type }) => type !== 'toolCall');
  return extended(replaces ?? { role }, { content: contentOf(blocks, writer) });
}

export const openai: MessageFormat<OpenAiRequest> = {
  title: 'OpenAI',
  host: 'openai',
  fields: { messages: 'messages' },
  takesAddedMessages: true,
  joinsToolResults: false,
  body: openaiBody,

  marks: {
    // The provider does not look back to the end of an assistant's message, where the mark ahead of turn text is.
    lookBack: 0,
    fits: ({ type, raw }) =>
      type === 'toolResult' ? raw.role === 'tool' && !isJsonObject(raw.content) : type === 'text' || type === 'media',
    on: (part) => marksOn(part, 'content'),
  },

  misfit: (raw) =>
    wrongRole(raw, ROLE_NAMES) ??
    foreignField(raw, ['parts']) ??
    (needsBlocks(raw) ? notBlocks(raw, 'content', true) : undefined) ??
    foreignBlock(raw, FOREIGN_BLOCKS) ??
    // The AI SDK's file part has the same type as OpenAI's.
    (objectsIn(raw.content).some(({ type, mediaType }) => type === 'file' && mediaType != null)
      ? 'it has a "file" block with a "mediaType"'
      : undefined),

  read(raw) {
    const role = ROLES[raw.role as string] as Role;
    const parts =
      role === 'tool'
        ? [toolResult(raw, raw.tool_call_id, raw.name, raw.content, readBlock)]
        : partsOf(raw.content, readBlock);
    for (const call of objectsIn(raw.tool_calls)) parts.push(readCall(call, call.function ?? call.custom));
    if (isJsonObject(raw.function_call)) parts.push(readCall(raw.function_call, raw.function_call));
    return { role, parts, raw };
  },

  write: (call) => ({ messages: writeList(call, writeNew) }),

  transcript: ({ messages }) => messages,

  plainMessage: (role, content) => ({ role, content }),
};

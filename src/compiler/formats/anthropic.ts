import type { CacheTtl } from '../../../schemas/call.js';
import type { AnthropicRequest } from '../../../schemas/formats.js';
import { isJsonObject, type JsonObject } from '../../../schemas/json.js';
import { anthropicBody } from './anthropic-body.js';
import {
  extended,
  fieldOf,
  media,
  NONE,
  partsOf,
  textOrOther,
  toolResult,
  transcriptOf,
  ttlField,
  ttlsOf,
  userOrTool,
  writeInBlocks,
  type BlockWriter,
} from './content.js';
import type { MessageFormat } from './format.js';
import type { Part, Role } from './message.js';
import { foreignBlock, foreignField, notBlocks, wrongRole } from './misfits.js';

const writer: BlockWriter = {
  text: (text) => ({ type: 'text', text }),
  marked: (block, ttl) => [extended(block, { cache_control: { type: 'ephemeral', ...ttlField(ttl) } })],
};

function readBlock(raw: JsonObject): Part {
  const { type, source, content } = raw;
  switch (type) {
    case 'text':
      return textOrOther(raw);
    case 'thinking':
    case 'redacted_thinking': {
      const sealed = raw.signature ?? raw.data;
      return { type: 'reasoning', text: raw.thinking, sealed, signed: Boolean(sealed), raw };
    }
    case 'image':
    case 'document':
      // A document may also be given as text, and is then counted as that.
      if (fieldOf(source, 'type') === 'text' || fieldOf(source, 'type') === 'content') return { type: 'other', raw };
      return media(raw, type, fieldOf(source, 'data'));
    case 'compaction':
      return typeof content === 'string'
        ? { type, text: content, signed: raw.signature != null, raw }
        : { type: 'other', raw };
  }
  // The provider's own tools have types such as `server_tool_use` and `web_search_tool_result`.
  if (typeof type !== 'string') return textOrOther(raw);
  if (type.endsWith('tool_use')) return { type: 'toolCall', id: raw.id, name: raw.name, input: raw.input, raw };
  return type.endsWith('tool_result')
    ? toolResult(raw, raw.tool_use_id, undefined, content, readBlock)
    : textOrOther(raw);
}

/** Tool results, search results and documents hold blocks of their own, alone or in a list. */
const HOLDERS = ['content', 'source', 'tool_references'];
/** Beside text, images and tools. A block of a new type may take no mark. */
const MARKABLE = new Set<unknown>(['document', 'search_result', 'container_upload']);

function marksOn(block: unknown): readonly CacheTtl[] {
  if (Array.isArray(block)) return block.flatMap(marksOn);
  if (!isJsonObject(block)) return NONE;
  const isPlain = typeof (block.content ?? block.source ?? block.tool_references) !== 'object';
  return isPlain
    ? ttlsOf(block.cache_control)
    : [...HOLDERS.flatMap((field) => marksOn(block[field])), ...ttlsOf(block.cache_control)];
}

function strip<Value>(block: Value): Value {
  if (Array.isArray(block)) return block.map(strip) as Value;
  if (!isJsonObject(block)) return block;
  const { cache_control: _mark, ...rest } = block as JsonObject;
  for (const field of HOLDERS) if (rest[field] != null) rest[field] = strip(rest[field]);
  return rest as Value;
}

export const anthropic: MessageFormat<AnthropicRequest> = {
  title: 'Anthropic',
  host: 'anthropic',
  fields: { system: 'system', messages: 'messages' },
  takesAddedMessages: false,
  joinsToolResults: true,
  body: anthropicBody,

  marks: {
    lookBack: 20,
    // A system message that the provider clears later takes no mark.
    fits: ({ type, raw }, message) =>
      (type !== 'other' || MARKABLE.has(raw.type)) && fieldOf(message.raw, 'clear_at') == null,
    on: ({ raw }) => marksOn(raw),
    stripFor: () => strip,
  },

  misfit: (raw, index) =>
    wrongRole(raw, ['user', 'assistant', 'system']) ??
    // Anthropic takes system text in mid-conversation only. A history that starts with it is OpenAI's.
    (index === 0 && raw.role === 'system' && typeof raw.content === 'string'
      ? 'the history starts with a system message, whose text belongs in prompt'
      : undefined) ??
    foreignField(raw, ['parts', 'tool_calls', 'tool_call_id']) ??
    notBlocks(raw, 'content', true) ??
    foreignBlock(raw, ['image_url', 'input_audio', 'file', 'refusal']),

  read(raw) {
    const { content } = raw;
    const parts = partsOf(content, readBlock);
    const role = raw.role === 'user' && typeof content !== 'string' ? userOrTool(parts) : (raw.role as Role);
    return { role, parts, raw };
  },

  write: (call) => writeInBlocks(call, writer) as AnthropicRequest,

  transcript: transcriptOf,

  plainMessage: (role, content) => ({ role, content }),
};

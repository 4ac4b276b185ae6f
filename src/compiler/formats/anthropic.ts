import type { AnthropicRequest } from '../../../schemas/formats.js';
import type { JsonObject } from '../../../schemas/json.js';
import {
  contentsOf,
  fieldOf,
  objectsIn,
  partsOf,
  textOrOther,
  transcriptOf,
  userOrTool,
  writeMessages,
} from './content.js';
import type { MessageFormat } from './format.js';
import type { Part, Role } from './message.js';
import { foreignBlock, foreignField, notBlocks, wrongRole } from './misfits.js';

function readBlock(raw: JsonObject): Part {
  if (raw.type === 'tool_use') return { type: 'toolCall', id: raw.id, name: raw.name, raw };
  if (raw.type !== 'tool_result') return textOrOther(raw);
  return { type: 'toolResult', id: raw.tool_use_id, name: undefined, contents: contentsOf(raw.content), raw };
}

/** Tool results, search results and documents hold blocks of their own. */
function marksIn(blocks: unknown): number {
  let marks = 0;
  for (const block of objectsIn(blocks)) {
    marks += Number(block.cache_control != null) + marksIn(block.content ?? fieldOf(block.source, 'content'));
  }
  return marks;
}

export const anthropic: MessageFormat<AnthropicRequest> = {
  title: 'Anthropic',
  takesAddedMessages: false,
  cacheMarks: { most: 4, countIn: ({ raw }) => marksIn(raw.content) },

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

  write(call) {
    const messages = writeMessages(call, 'content', (text) => ({ type: 'text', text }));
    const system = call.system.map(({ text, cached }) => ({
      type: 'text' as const,
      text,
      ...(cached && { cache_control: { type: 'ephemeral' as const } }),
    }));
    return system.length > 0 ? { system, messages } : { messages };
  },

  transcript: transcriptOf,

  plainMessage: (role, content) => ({ role, content }),
};

import type { OpenAiRequest } from '../../../schemas/formats.js';
import type { JsonObject } from '../../../schemas/json.js';
import { contentsOf, fieldOf, objectsIn, partsOf, textOrOther } from './content.js';
import type { MessageFormat } from './format.js';
import type { NewMessage, Part, Role } from './message.js';
import { foreignBlock, foreignField, notBlocks, wrongRole } from './misfits.js';

const ROLES: Record<string, Role> = {
  system: 'system',
  developer: 'system',
  user: 'user',
  assistant: 'assistant',
  tool: 'tool',
  function: 'tool',
};
const ROLE_NAMES = Object.keys(ROLES);
const FOREIGN_BLOCKS = ['tool_use', 'tool_result', 'thinking', 'redacted_thinking', 'image', 'document'];

/** An assistant may have no content, and a tool's result is also read where it is a bare object. */
function needsBlocks({ role, content }: JsonObject): boolean {
  return role === 'assistant' ? content != null : role !== 'tool' && role !== 'function';
}

/** With `takesAddedMessages`, text is never added to a caller's message, so a new one holds text alone. */
function writeNew({ role, parts }: NewMessage): JsonObject {
  return { role, content: parts.map((part) => (part.type === 'text' ? part.text : '')).join('') };
}

export const openai: MessageFormat<OpenAiRequest> = {
  title: 'OpenAI',
  takesAddedMessages: true,

  misfit: (raw) =>
    wrongRole(raw, ROLE_NAMES) ??
    foreignField(raw, ['parts']) ??
    (needsBlocks(raw) ? notBlocks(raw, 'content', true) : undefined) ??
    foreignBlock(raw, FOREIGN_BLOCKS),

  read(raw) {
    const role = ROLES[raw.role as string] as Role;
    const parts: Part[] =
      role === 'tool'
        ? [{ type: 'toolResult', id: raw.tool_call_id, name: raw.name, contents: contentsOf(raw.content), raw }]
        : partsOf(raw.content, textOrOther);
    for (const call of objectsIn(raw.tool_calls)) {
      parts.push({ type: 'toolCall', id: call.id, name: fieldOf(call.function ?? call.custom, 'name'), raw: call });
    }
    return { role, parts, raw };
  },

  write: ({ system, messages }) => ({
    messages: [
      ...system.map(({ text }) => ({ role: 'system', content: text })),
      ...messages.map((message) => message.raw ?? writeNew(message)),
    ],
  }),

  transcript: ({ messages }) => messages,

  plainMessage: (role, content) => ({ role, content }),
};

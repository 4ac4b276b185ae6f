import type { JsonObject } from '../../../schemas/common.js';
import { descend } from '../template/values.js';
import {
  contentsOf,
  foreignBlock,
  foreignField,
  notBlocks,
  objectsIn,
  textsIn,
  wrongRole,
  type Provider,
} from './format.js';

const ROLES = ['system', 'developer', 'user', 'assistant', 'tool', 'function'];
const FOREIGN_BLOCKS = ['tool_use', 'tool_result', 'thinking', 'redacted_thinking', 'image', 'document'];

/** An assistant may have no content, and a tool's result is also read where it is a bare object. */
function needsBlocks({ role, content }: JsonObject): boolean {
  return role === 'assistant' ? content != null : role !== 'tool' && role !== 'function';
}

export const openai: Provider = {
  misfit: (message) =>
    wrongRole(message, ROLES) ??
    foreignField(message, ['parts']) ??
    (needsBlocks(message) ? notBlocks(message, 'content', true) : undefined) ??
    foreignBlock(message, FOREIGN_BLOCKS),

  userText: ({ role, content }) => (role === 'user' ? textsIn(content).join('\n') : undefined),

  toolCalls: (message) =>
    objectsIn(message.tool_calls).map((call) => [call.id, descend(call.function ?? call.custom, ['name'])]),

  toolResults: ({ role, tool_call_id: id, name, content }) =>
    role === 'tool' || role === 'function' ? [{ id, name, contents: contentsOf(content) }] : [],

  shape({ system, messages, userTurn, turn }) {
    const all = [...system.map(({ text }) => ({ role: 'system', content: text })), ...messages];
    if (turn) {
      const at = userTurn === -1 ? all.length : system.length + userTurn + (turn.before ? 0 : 1);
      all.splice(at, 0, { role: turn.asSystem ? 'system' : 'user', content: turn.text });
    }
    return { messages: all };
  },
};

import { descend } from '../template/values.js';
import { placeTurn, type BlockFormat } from './block-messages.js';
import { foreignField, notBlocks, objectsIn, textsIn, wrongRole, type Provider } from './format.js';

// The REST API takes both spellings, and the Python SDK writes the second.
const responseIn = (part: unknown): unknown =>
  descend(part, ['functionResponse']) ?? descend(part, ['function_response']);

const PARTS: BlockFormat = {
  field: 'parts',
  textBlock: (text) => ({ text }),
  isToolResult: (part) =>
    (responseIn(part) ?? descend(part, ['toolResponse']) ?? descend(part, ['tool_response'])) != null,
};

export const gemini: Provider = {
  misfit: (message) =>
    (message.role == null ? undefined : wrongRole(message, ['user', 'model', 'function', 'tool'])) ??
    foreignField(message, ['content', 'tool_calls']) ??
    (message.parts == null ? undefined : notBlocks(message, 'parts')),

  userText: ({ role, parts }) =>
    (role ?? 'user') === 'user' && !objectsIn(parts).every(PARTS.isToolResult) ? textsIn(parts).join('\n') : undefined,

  // A result names its own tool.
  toolCalls: () => [],

  toolResults: ({ parts }) =>
    objectsIn(objectsIn(parts).map(responseIn)).map(({ id, name, response }) => ({ id, name, contents: [response] })),

  shape(shaping) {
    const { system, messages: contents } = placeTurn(shaping, PARTS);
    const parts = system.map(({ text }) => ({ text }));
    return parts.length > 0 ? { systemInstruction: { parts }, contents } : { contents };
  },
};

import { descend } from '../template/values.js';
import { placeTurn, type BlockFormat } from './block-messages.js';
import { foreignField, membersOf, notBlocks, objectsIn, textsIn, wrongRole, type Provider } from './format.js';

const BLOCKS: BlockFormat = {
  field: 'content',
  textBlock: (text) => ({ text }),
  isToolResult: (block) => descend(block, ['toolResult']) != null,
};

export const bedrock: Provider = {
  misfit: (message) =>
    wrongRole(message, ['user', 'assistant', 'system']) ??
    foreignField(message, ['parts', 'tool_calls']) ??
    notBlocks(message, 'content') ??
    (objectsIn(message.content).some(({ type }) => type != null) ? 'a content block has a type' : undefined),

  userText({ role, content }) {
    const speaks = objectsIn(content).some((block) => !BLOCKS.isToolResult(block) && block.cachePoint == null);
    if (role !== 'user' || !speaks) return undefined;
    // Text that a guardrail is to check sits one level down.
    return textsIn(objectsIn(content).map((block) => descend(block.guardContent, ['text']) ?? block)).join('\n');
  },

  toolCalls: ({ content }) => membersOf(content, 'toolUse').map(({ toolUseId, name }) => [toolUseId, name]),

  toolResults: ({ content }) =>
    membersOf(content, 'toolResult').map((result) => ({
      id: result.toolUseId,
      contents: objectsIn(result.content).map(({ json, text }) => json ?? text),
    })),

  cacheMarks: ({ content }) => membersOf(content, 'cachePoint').length,

  shape(shaping) {
    const { system, messages } = placeTurn(shaping, BLOCKS);
    const blocks = system.flatMap(({ text, cached }) => [
      { text },
      ...(cached ? [{ cachePoint: { type: 'default' as const } }] : []),
    ]);
    return blocks.length > 0 ? { system: blocks, messages } : { messages };
  },
};

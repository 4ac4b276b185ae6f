import { descend } from '../template/values.js';
import { placeTurn, type BlockFormat } from './block-messages.js';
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

const BLOCKS: BlockFormat = {
  field: 'content',
  textBlock: (text) => ({ type: 'text', text }),
  isToolResult: (block) => descend(block, ['type']) === 'tool_result',
};

/** Tool results, search results and documents hold blocks of their own. */
function marksIn(blocks: unknown): number {
  return objectsIn(blocks).reduce(
    (marks, block) =>
      marks + Number(block.cache_control != null) + marksIn(block.content ?? descend(block.source, ['content'])),
    0,
  );
}

export const anthropic: Provider = {
  misfit: (message, index) =>
    wrongRole(message, ['user', 'assistant', 'system']) ??
    // Anthropic takes system text in mid-conversation only. A history that starts with it is OpenAI's.
    (index === 0 && message.role === 'system' && typeof message.content === 'string'
      ? 'the history starts with a system message, whose text belongs in prompt'
      : undefined) ??
    foreignField(message, ['parts', 'tool_calls', 'tool_call_id']) ??
    notBlocks(message, 'content', true) ??
    foreignBlock(message, ['image_url', 'input_audio', 'file', 'refusal']),

  userText({ role, content }) {
    const speaks = typeof content === 'string' || !objectsIn(content).every(BLOCKS.isToolResult);
    return role === 'user' && speaks ? textsIn(content).join('\n') : undefined;
  },

  toolCalls: ({ content }) =>
    objectsIn(content)
      .filter(({ type }) => type === 'tool_use')
      .map(({ id, name }) => [id, name]),

  toolResults: ({ content }) =>
    objectsIn(content)
      .filter(BLOCKS.isToolResult)
      .map((block) => ({ id: block.tool_use_id, contents: contentsOf(block.content) })),

  cacheMarks: ({ content }) => marksIn(content),

  shape(shaping) {
    const { system, messages } = placeTurn(shaping, BLOCKS);
    const blocks = system.map(({ text, cached }) => ({
      type: 'text' as const,
      text,
      ...(cached && { cache_control: { type: 'ephemeral' as const } }),
    }));
    return blocks.length > 0 ? { system: blocks, messages } : { messages };
  },
};

// From Bedrock's Converse reference, its "Prompt caching" and "Preserved thinking", and its ValidationExceptions.
import { claudeRules, isClaudeFrom } from './claude.js';
import { comeFirst, isBlank, sameMembers, valuesOf } from './common.js';

const blocksOf = ({ messages }) => messages.flatMap(({ content }) => content);
const idsOf = (message, kind) => (message?.content ?? []).flatMap((block) => block[kind]?.toolUseId ?? []);
const toolsOf = (body) => body.toolConfig?.tools ?? [];

/** What each mark follows, which is undefined for one that opens its list. */
const markedBlocks = (body) =>
  [toolsOf(body), body.system ?? [], ...body.messages.map(({ content }) => content)].flatMap((blocks) =>
    blocks.flatMap(({ cachePoint }, index) => (cachePoint ? [blocks[index - 1]] : [])),
  );

export const viewOf = (body) => ({
  tools: toolsOf(body),
  system: body.system ?? [],
  messages: body.messages.map(({ role, content }) => ({ role, blocks: content })),
});

const read = ({ body }) => ({
  marks: valuesOf('cachePoint', [body.toolConfig, body.system, body.messages]),
  thinking: body.additionalModelRequestFields?.thinking,
  betas: body.additionalModelRequestFields?.anthropic_beta ?? [],
  sampling: [body.inferenceConfig?.temperature, body.inferenceConfig?.topP],
  replyLimit: body.inferenceConfig?.maxTokens,
  view: viewOf(body),
});

export const bedrock = {
  ...claudeRules(read, ({ reasoningContent: it }) => it?.reasoningText?.signature ?? it?.redactedContent),

  'the user starts, and the roles alternate': ({ body: { messages } }) =>
    messages.length > 0 && messages.every(({ role }, index) => role === (index % 2 ? 'assistant' : 'user')),

  'no message is empty, and no text is blank': ({ body }) =>
    body.messages.every(({ content }) => content.length > 0) &&
    [...(body.system ?? []), ...blocksOf(body)].every(({ text }) => text === undefined || !isBlank(text)),

  'calls and results pair up in neighbouring messages': ({ body: { messages } }) =>
    [...messages, undefined].every((message, index) =>
      sameMembers(idsOf(messages[index - 1], 'toolUse'), idsOf(message, 'toolResult')),
    ),

  'results and reasoning come first in their message': ({ body }) =>
    body.messages.every(({ content }) =>
      comeFirst(
        content.filter(({ cachePoint }) => !cachePoint),
        (block) => block.toolResult ?? block.reasoningContent,
      ),
    ),

  'Claude takes no prefill from 4.6': ({ model, body }) =>
    !isClaudeFrom(model, 4.6) || body.messages.at(-1)?.role !== 'assistant',

  'a history with tools needs toolConfig, and that needs a tool': ({ body }) =>
    toolsOf(body).some(({ cachePoint }) => !cachePoint) ||
    (!body.toolConfig && !blocksOf(body).some((block) => block.toolUse ?? block.toolResult)),

  'a tool has a schema, and no empty description': ({ body }) =>
    toolsOf(body).every(({ toolSpec }) => !toolSpec || (toolSpec.inputSchema?.json && toolSpec.description !== '')),

  'a mark follows a block that is neither reasoning nor a mark': ({ body }) =>
    markedBlocks(body).every((block) => block && !block.reasoningContent && !block.cachePoint),

  'only Claude and Nova take marks': (call) => /claude|nova/.test(call.model) || read(call).marks.length === 0,

  'only Claude takes 1h marks, from 4.5': (call) =>
    isClaudeFrom(call.model, 4.5) || read(call).marks.every(({ ttl }) => ttl !== '1h'),

  'Nova takes no mark on tools, their calls or their results': ({ model, body }) =>
    !model.includes('nova') ||
    markedBlocks(body).every((block) => !(block?.toolSpec ?? block?.toolUse ?? block?.toolResult)),

  'the output schema is a string'({ body }) {
    const format = body.outputConfig?.textFormat;
    return !format || typeof format.structure.jsonSchema.schema === 'string';
  },
};

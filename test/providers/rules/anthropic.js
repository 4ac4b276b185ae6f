// From Anthropic's "Handle tool calls", "Server tools", "Prompt caching", "Mid-conversation system messages" and
// "Compaction", and the comments in its SDK.
import { claudeRules, isClaudeFrom, takesLaterSystem } from './claude.js';
import { comeFirst, isBlank, listOf, sameMembers, valuesOf } from './common.js';

const isThinking = ({ type }) => type === 'thinking' || type === 'redacted_thinking';
const isResult = ({ type }) => type === 'tool_result';
const idsOf = (turn, type, field) =>
  (turn?.blocks ?? []).filter((each) => each.type === type).map((each) => each[field]);

/** The API reads neighbours of one role as one turn. */
function turnsOf({ messages }) {
  const turns = [];
  for (const { role, content } of messages) {
    if (turns.at(-1)?.role !== role) turns.push({ role, blocks: [] });
    turns.at(-1).blocks.push(...listOf(content));
  }
  return turns;
}

const blocksOf = (body) => turnsOf(body).flatMap(({ blocks }) => blocks);

export const viewOf = (body) => ({ tools: body.tools ?? [], system: listOf(body.system), messages: turnsOf(body) });

const read = ({ body, headers }) => ({
  marks: valuesOf('cache_control', {
    ahead: [body.tools, body.system, body.messages],
    cache_control: body.cache_control,
  }),
  thinking: body.thinking,
  betas: headers['anthropic-beta']?.split(/,\s*/) ?? [],
  sampling: [body.temperature, body.top_p],
  replyLimit: body.max_tokens,
  view: viewOf(body),
});

export const anthropic = {
  ...claudeRules(read, (block) => isThinking(block) && (block.signature ?? block.data)),

  'the body has a model, a limit and a message': ({ body }) =>
    Boolean(body.model) && Number.isInteger(body.max_tokens) && body.messages.length > 0,

  'no message is empty, and no text is blank': ({ body }) =>
    body.messages.every(({ content }) => content.length > 0) &&
    [...listOf(body.system), ...blocksOf(body)].every(({ type, text }) => type !== 'text' || !isBlank(text)),

  'calls and results pair up in neighbouring turns': ({ body }) =>
    [...turnsOf(body), undefined].every((turn, index, turns) =>
      sameMembers(idsOf(turns[index - 1], 'tool_use', 'id'), idsOf(turn, 'tool_result', 'tool_use_id')),
    ),

  'results come first in their turn': ({ body }) => turnsOf(body).every(({ blocks }) => comeFirst(blocks, isResult)),

  "a server tool's result follows its call": ({ body }) =>
    blocksOf(body).every(
      ({ type, tool_use_id: id }, index, blocks) =>
        !type.endsWith('_tool_result') || blocks.slice(0, index).some((call) => call.id === id),
    ),

  // Anything else would end the assistant's turn, with that call unanswered.
  'only results follow a server tool that has yet to run'({ body }) {
    const waiting = new Set();
    return turnsOf(body).every(({ role, blocks }) => {
      if (role === 'user') return waiting.size === 0 || blocks.every(isResult);
      for (const { type, id, tool_use_id: answered } of blocks) {
        if (type === 'server_tool_use') waiting.add(id);
        waiting.delete(answered);
      }
      return true;
    });
  },

  'a message with thinking does not open with text': ({ body }) =>
    turnsOf(body).every(({ blocks }) => !blocks.some(isThinking) || blocks[0].type !== 'text'),

  'a signed compaction block is the first block': ({ body }) =>
    blocksOf(body).every(({ type, signature }, index) => type !== 'compaction' || !signature || index === 0),

  'Claude takes no prefill from 4.6'({ model, body }) {
    const last = turnsOf(body).at(-1);
    return !isClaudeFrom(model, 4.6) || last?.role !== 'assistant' || last.blocks.at(-1)?.type !== 'text';
  },

  'only newer models take a system message': ({ model, body }) =>
    takesLaterSystem(model) || body.messages.every(({ role }) => role !== 'system'),

  "a system message follows the user's turn, and is last or precedes the assistant's": ({ body }) =>
    turnsOf(body).every(
      ({ role }, index, turns) =>
        role !== 'system' || (turns[index - 1]?.role === 'user' && turns[index + 1]?.role !== 'user'),
    ),

  'no mark is on thinking, or on a message that is cleared': ({ body }) =>
    valuesOf('cache_control', [blocksOf(body).filter(isThinking), body.messages.filter((each) => each.clear_at)])
      .length === 0,

  'the top-level mark agrees with one on the last block'({ body }) {
    const [top, last] = [body.cache_control, blocksOf(body).at(-1)?.cache_control];
    return !top || !last || (top.ttl ?? '5m') === (last.ttl ?? '5m');
  },

  'only the first API version takes sampling settings': ({ body, headers }) =>
    (body.temperature ?? body.top_p) == null || headers['anthropic-version'] === '2023-06-01',

  "a custom tool has an object's schema": ({ body }) =>
    (body.tools ?? []).every(
      ({ type = 'custom', input_schema: schema }) => type !== 'custom' || schema?.type === 'object',
    ),

  'a forced tool_choice needs tools': ({ body }) =>
    !['any', 'tool'].includes(body.tool_choice?.type) || body.tools?.length > 0,
};

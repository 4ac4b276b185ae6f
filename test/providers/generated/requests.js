import fc from 'fast-check';
import { PLACEMENTS } from '../../compiler/histories.js';
import { AUTHORED, CHATS, CLOSED_SCHEMA, TOOL_CHOICES, MODELS, OPEN_SCHEMA, TOOLS, turnAt } from '../calls.js';
import { historyOf } from './history.js';

const maybe = (...values) => fc.constantFrom(undefined, ...values);

/** All that a request chooses apart from its history. */
export const choicesFor = (api) =>
  fc.record(
    {
      model: fc.constantFrom(...MODELS[api]),
      prompt: fc.constantFrom(`${AUTHORED} rules.`, `${AUTHORED} rules.\n${AUTHORED} at {{now}}.`, ''),
      chat: fc.constantFrom(...Object.keys(CHATS)),
      placement: maybe(...PLACEMENTS),
      toolsEnabled: maybe(undefined, ['stock'], []),
      outputSchema: maybe(CLOSED_SCHEMA, OPEN_SCHEMA),
      settings: maybe({ temperature: 0.5, maxOutputTokens: 500 }, { topP: 0.5 }),
      cacheTtl: maybe('1h'),
      options: maybe('toolChoice', 'markedTool', 'topLevelMark'),
    },
    { noNullPrototype: true },
  );

function markedTool(format, ttl) {
  if (format === 'anthropic')
    return { tools: [{ type: 'web_search_20250305', name: 'web_search', cache_control: { type: 'ephemeral', ttl } }] };
  const toolSpec = { name: 'own', inputSchema: { json: OPEN_SCHEMA } };
  return { toolConfig: { tools: [{ toolSpec }, { cachePoint: { type: 'default', ttl } }] } };
}

function topLevelMark(format, ttl) {
  const mark = { type: 'ephemeral', ttl };
  return format === 'anthropic' ? { cache_control: mark } : { providerOptions: { anthropic: { cacheControl: mark } } };
}

/** The AI SDK leaves it to the caller to allow its own system messages, and to send reasoning whole. */
function aiSdkOptions(api, messages) {
  return {
    ...(messages.some(({ role }) => role === 'system') && { allowSystemInMessages: true }),
    ...(api === 'responses' && { providerOptions: { openai: { store: false } } }),
  };
}

/** The compile request, and what `historyOf` knows about its messages. */
export function requestOf({ format, api }, script, { model, chat, placement, toolsEnabled, options, ...choices }) {
  const marksTool = options === 'markedTool' && format === api && /claude-(?:opus|sonnet-4-5)/.test(model);
  const marksTop = options === 'topLevelMark' && api === 'anthropic';
  // A mark among the options takes one of the four places.
  const lives = script.lives.slice(marksTool || marksTop ? 1 : 0);
  const history = historyOf({ ...script, lives }, { format, api, model });
  const [firstLife = '5m'] = script.lives;
  const own = {
    ...(format === 'ai-sdk' && aiSdkOptions(api, history.messages)),
    ...(options === 'toolChoice' && TOOL_CHOICES[format]),
    ...(marksTool && markedTool(format, firstLife)),
    ...(marksTop && topLevelMark(format, history.lastLife ?? firstLife)),
  };
  // The AI SDK cannot send Bedrock a history of tool calls without a tool, so that is refused.
  if (format === 'ai-sdk' && api === 'bedrock' && toolsEnabled?.length === 0) toolsEnabled = ['stock'];
  const request = {
    ...choices,
    format,
    model,
    state: { now: '12:00' },
    chat: CHATS[chat],
    turn: placement && turnAt(placement),
    tools: TOOLS,
    phases: toolsEnabled && [{ name: 'narrow', append: '', toolsEnabled }],
    // The AI SDK takes its output as an object, which JSON cannot hold.
    outputSchema: format === 'ai-sdk' ? undefined : choices.outputSchema,
    providerOptions: { [format]: own },
    messages: history.messages,
  };
  return { ...history, request: JSON.parse(JSON.stringify(request)) };
}

// The other tests here mean something only if each rule can fail.
import t from 'tap';
import { CLOSED_SCHEMA, OPEN_SCHEMA } from './calls.js';
import { brokenRules, RULES } from './rules/index.js';

const message =
  (role) =>
  (...content) => ({ role, content });
const [user, assistant, system] = ['user', 'assistant', 'system'].map(message);
const said = (...messages) => ({ messages });

/** Each row is the start of a rule's name, what to change in a valid body to break it, and the model if it matters. */
function checkRules(api, model, valid, rows) {
  t.test(api, async (t) => {
    t.strictSame(brokenRules({ api, model, body: valid }), [], 'the valid body is taken');
    const unbroken = new Set(Object.keys(RULES[api]));
    for (const [start, change, other = model] of rows) {
      const rule = brokenRules({ api, model: other, body: { ...valid, ...change } }).find((name) =>
        name.startsWith(start),
      );
      t.ok(unbroken.delete(rule), start);
    }
    t.strictSame([...unbroken], [], 'every rule has a row');
  });
}

{
  const text = { type: 'text', text: 'Hi.' };
  const marked = (ttl, block = text) => ({ ...block, cache_control: { type: 'ephemeral', ttl } });
  const [hi, call] = [user(text), { type: 'tool_use', id: '1' }];
  const result = { type: 'tool_result', tool_use_id: '1' };
  const thinking = { type: 'thinking', signature: 'other' };
  // prettier-ignore
  checkRules('anthropic', 'claude-opus-5-5', { model: 'm', max_tokens: 9, ...said(hi, assistant(call), user(result)) }, [
    ['there are at most four', { cache_control: {}, system: [marked(), marked()], ...said(user(marked(), marked())) }],
    ['a 1h mark', { system: [marked()], ...said(user(marked('1h'))) }],
    ['Claude takes no sampling', { top_p: 1 }],
    ['the reply has room', { thinking: { type: 'enabled', budget_tokens: 1024 } }],
    ['block_binding needs', { thinking: { type: 'adaptive', block_binding: {} } }],
    ['thinking is bound', said(hi, assistant(thinking, text), hi)],
    ['the body has', { max_tokens: undefined }],
    ['no message is empty', said(user({ type: 'text', text: ' ' }))],
    ['calls and results', said(user(result))],
    ['results come first', said(hi, assistant(call), user(text, result))],
    ["a server tool's result", said(hi, assistant({ type: 'web_search_tool_result', tool_use_id: 's' }), hi)],
    ['only results follow', said(hi, assistant({ type: 'server_tool_use', id: 's' }, call), user(result, text))],
    ['a message with thinking', said(hi, assistant(text, thinking), hi)],
    ['a signed compaction', said(hi, assistant({ type: 'compaction', signature: 's' }), hi)],
    ['Claude takes no prefill', said(hi, assistant(text))],
    ['only newer models', said(hi, system(text)), 'claude-sonnet-5'],
    ['a system message follows', said(hi, system(text), hi)],
    ['no mark is on thinking', said(hi, assistant(marked('5m', thinking)), hi)],
    ['the top-level mark', { cache_control: {}, ...said(user(marked('1h'))) }],
    ['only the first API version', { temperature: 1 }, 'claude-sonnet-4-5'],
    ['a custom tool', { tools: [{ name: 't', input_schema: {} }] }],
    ['a forced tool_choice', { tool_choice: { type: 'any' } }],
  ]);
}

{
  const [text, mark, longMark] = [{ text: 'Hi.' }, { cachePoint: {} }, { cachePoint: { ttl: '1h' } }];
  const [hi, call, result] = [user(text), { toolUse: { toolUseId: '1' } }, { toolResult: { toolUseId: '1' } }];
  const reasoning = { reasoningContent: { reasoningText: { signature: 'other' } } };
  const toolWith = (more) => ({ toolConfig: { tools: [{ toolSpec: { inputSchema: { json: {} }, ...more } }] } });
  const thinks = (thinking) => ({ additionalModelRequestFields: { thinking } });
  // prettier-ignore
  checkRules('bedrock', 'anthropic.claude-opus-5-5', { ...toolWith(), ...said(hi, assistant(call), user(result)) }, [
    ['there are at most four', said(user(...Array.from({ length: 5 }, () => [text, mark]).flat()))],
    ['a 1h mark', { system: [text, mark], ...said(user(text, longMark)) }],
    ['Claude takes no sampling', { inferenceConfig: { temperature: 1 } }],
    ['the reply has room', { inferenceConfig: { maxTokens: 9 }, ...thinks({ budget_tokens: 1024 }) }],
    ['block_binding needs', thinks({ type: 'adaptive', block_binding: {} })],
    ['thinking is bound', said(hi, assistant(reasoning, text), hi)],
    ['the user starts', said(hi, hi)],
    ['no message is empty', { system: [{ text: '' }] }],
    ['calls and results', said(hi, assistant(call), hi)],
    ['results and reasoning', said(hi, assistant(call), user(text, result))],
    ['Claude takes no prefill', said(hi, assistant(text))],
    ['a history with tools', { toolConfig: undefined }],
    ['a tool has a schema', toolWith({ description: '' })],
    ['a mark follows', said(hi, assistant(reasoning, mark), hi)],
    ['only Claude and Nova', said(user(text, mark)), 'mistral.mistral-large'],
    ['only Claude takes 1h', said(user(text, longMark)), 'amazon.nova-pro'],
    ['Nova takes no mark', said(hi, assistant(call), user(result, mark)), 'amazon.nova-pro'],
    ['the output schema', { outputConfig: { textFormat: { structure: { jsonSchema: { schema: {} } } } } }],
  ]);
}

{
  const marked = (type, text = 'Hi.') => ({ type, text, prompt_cache_breakpoint: { mode: 'explicit' } });
  const hi = { role: 'user', content: 'Hi.' };
  const shared = (list, type) => [
    ['the body has', { [list]: [] }],
    ['marks are taken', { [list]: [user(marked(type))] }, 'gpt-5.5'],
    ['there are at most four', { [list]: Array.from({ length: 5 }, () => user(marked(type))) }],
    ['a mark is on a block', { [list]: [user(marked(type, ''))] }],
    ['tools are not empty', { tool_choice: 'auto' }],
    ['the first reasoning models', { temperature: 0 }, 'o3'],
  ];
  const strictly = (schema) => ({ response_format: { json_schema: { strict: true, schema } } });
  const [calls, result] = [
    { role: 'assistant', tool_calls: [{ id: '1' }] },
    { role: 'tool', tool_call_id: '1', content: '' },
  ];
  checkRules('openai', 'gpt-5.6', { model: 'm', ...strictly(CLOSED_SCHEMA), ...said(hi, calls, result) }, [
    ...shared('messages', 'text'),
    ['a strict schema', strictly(OPEN_SCHEMA)],
    ['a message has content', said(hi, assistant())],
    ['the results of all calls', said(hi, calls, hi, result)],
    ['only the user sends', said(system({ type: 'image_url' }))],
  ]);

  const [call, output] = ['function_call', 'function_call_output'].map((type) => ({ type, call_id: '1' }));
  checkRules('responses', 'gpt-5.6', { model: 'm', input: [hi, { type: 'reasoning' }, call, output] }, [
    ...shared('input', 'input_text'),
    ['a strict schema', { tools: [{ strict: true, parameters: OPEN_SCHEMA }] }],
    ['each call has an output', { input: [hi, output] }],
    ['a reasoning item', { input: [hi, { type: 'reasoning' }, hi] }],
    ['the assistant has output', { input: [assistant({ type: 'input_text', text: 'Hi.' })] }],
    ['no mark is on the model', { input: [assistant(marked('output_text'))] }],
    ['there is no stop', { stop: ['END'] }],
  ]);
}

{
  const [asks, replies] = ['user', 'model'].map((role) => (...parts) => ({ role, parts }));
  const [text, unsigned, response] = [
    { text: 'Hi.' },
    { functionCall: { name: 'f' } },
    { functionResponse: { name: 'f' } },
  ];
  const [hi, call] = [asks(text), replies({ ...unsigned, thoughtSignature: 's' })];
  checkRules('gemini', 'gemini-3-pro', { contents: [hi, call, asks(response)] }, [
    ['the body has', { model: 'm' }],
    ['the roles are', { contents: [{ role: 'system', parts: [text] }] }],
    ['no content is empty', { contents: [asks()] }],
    ['a call follows', { contents: [call, asks(response)] }],
    ['calls and responses', { contents: [hi, call, asks(response, response)] }],
    ['no text stands', { contents: [hi, call, asks(response, text)] }],
    ['from Gemini 3', { contents: [hi, replies(unsigned), asks(response)] }],
    ['a function calling mode', { toolConfig: { functionCallingConfig: { mode: 'ANY' } } }],
    ['an output schema', { generationConfig: { responseJsonSchema: {} } }],
  ]);
}

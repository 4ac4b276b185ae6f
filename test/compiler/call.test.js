import t from 'tap';
import { compile, configurationOf } from '../../src/index.ts';
import { ASSISTANCE, codes, entry, problemOf, ref, said, storeWith, tag, typed } from './support.js';

const user = said('user', 'Hi');
const schema = {
  type: 'object',
  properties: { id: { type: 'string' } },
  required: ['id'],
  additionalProperties: false,
};
const tools = [
  { name: 'find', description: 'Finds.', parameters: schema, strict: true },
  { name: 'now', description: '' },
];
const none = { type: 'object', properties: {} };
const settings = { temperature: 0.2, topP: 0.9, maxOutputTokens: 300, stop: ['END'] };
const whole = (format, model, more) =>
  compile({ prompt: 'P', format, model, tools, outputSchema: schema, settings, cacheBreakpoint: false, ...more });

t.test("each format's whole body", async (t) => {
  t.strictSame(whole('openai', 'gpt-4o').request, {
    model: 'gpt-4o',
    messages: [said('system', 'P')],
    tools: tools.map((tool) => ({ type: 'function', function: tool })),
    response_format: { type: 'json_schema', json_schema: { name: 'reply', schema, strict: true } },
    max_completion_tokens: 300,
    temperature: 0.2,
    top_p: 0.9,
    stop: ['END'],
  });
  t.strictSame(whole('responses', 'gpt-4o', { settings: { ...settings, stop: undefined } }).request, {
    model: 'gpt-4o',
    input: [said('developer', 'P')],
    tools: [
      { type: 'function', ...tools[0] },
      { type: 'function', ...tools[1], parameters: none, strict: false },
    ],
    text: { format: { type: 'json_schema', name: 'reply', schema, strict: true } },
    max_output_tokens: 300,
    temperature: 0.2,
    top_p: 0.9,
  });
  t.hasStrict(whole('anthropic', 'claude-sonnet-4-0'), { headers: { 'anthropic-version': '2023-06-01' } });
  t.strictSame(whole('anthropic', 'claude-sonnet-4-0').request, {
    model: 'claude-sonnet-4-0',
    system: [typed('P')],
    messages: [],
    tools: [
      { name: 'find', description: 'Finds.', input_schema: schema, strict: true },
      { name: 'now', description: '', input_schema: none },
    ],
    output_config: { format: { type: 'json_schema', schema } },
    max_tokens: 300,
    temperature: 0.2,
    top_p: 0.9,
    stop_sequences: ['END'],
  });
  t.strictSame(whole('bedrock', 'us.amazon.nova-pro-v1:0').request, {
    system: [{ text: 'P' }],
    messages: [],
    toolConfig: {
      tools: [
        { toolSpec: { name: 'find', description: 'Finds.', inputSchema: { json: schema }, strict: true } },
        { toolSpec: { name: 'now', inputSchema: { json: none } } },
      ],
    },
    outputConfig: {
      textFormat: { type: 'json_schema', structure: { jsonSchema: { name: 'reply', schema: JSON.stringify(schema) } } },
    },
    inferenceConfig: { maxTokens: 300, temperature: 0.2, topP: 0.9, stopSequences: ['END'] },
  });
  const inCamelCase = { maxOutputTokens: 300, temperature: 0.2, topP: 0.9, stopSequences: ['END'] };
  t.strictSame(whole('gemini', 'gemini-2.5-flash').request, {
    systemInstruction: { parts: [{ text: 'P' }] },
    contents: [],
    tools: [
      { functionDeclarations: [{ name: 'find', description: 'Finds.', parametersJsonSchema: schema }, tools[1]] },
    ],
    generationConfig: { ...inCamelCase, responseMimeType: 'application/json', responseJsonSchema: schema },
  });
  const { request, outputSchema, model, format } = whole('ai-sdk', 'gpt-4o');
  t.strictSame(request, { system: [said('system', 'P')], messages: [], activeTools: ['find', 'now'], ...inCamelCase });
  t.strictSame([outputSchema, model, format], [schema, 'gpt-4o', 'ai-sdk']);
});

t.test('OpenAI is asked for a strict reply only where it can give one', async (t) => {
  const isStrict = (outputSchema) =>
    whole('openai', 'gpt-4o', { outputSchema }).request.response_format.json_schema.strict;
  const holding = (id) => ({ ...schema, properties: { id } });
  for (const closed of [
    schema,
    holding({ type: 'array', items: schema }),
    holding({ anyOf: [schema, { type: 'null' }] }),
  ])
    t.equal(isStrict(closed), true);
  for (const open of [
    { ...schema, required: [] },
    { ...schema, additionalProperties: undefined },
    { type: 'array', items: schema },
    holding({ type: 'object' }),
    holding({ type: 'string', format: 'uri' }),
    holding({ oneOf: [schema] }),
    holding({}),
    { ...schema, $defs: { a: none } },
  ])
    t.equal(isStrict(open), false, JSON.stringify(open));
});

t.test('settings', async (t) => {
  t.has(problemOf({ prompt: '', format: 'responses', model: 'gpt-4o', settings }), {
    code: 'unsupported_setting',
    field: ['settings', 'stop'],
  });
  const refused = whole('anthropic', 'claude-opus-5');
  t.strictSame(
    [refused.request.temperature, refused.headers, ...codes(refused)],
    [undefined, undefined, 'unsupported_setting', 'unsupported_setting'],
  );

  const limitOf = (model, anthropic) =>
    compile({ prompt: '', format: 'anthropic', model, providerOptions: { anthropic } }).request.max_tokens;
  t.equal(limitOf('claude-3-opus-latest'), 4096);
  t.equal(
    limitOf('claude-sonnet-4-5', { thinking: { type: 'enabled', budget_tokens: 20_000 } }),
    36_384,
    'above the budget',
  );
  t.equal(limitOf('claude-sonnet-4-5', { max_tokens: 5 }), 5);
});

t.test('what needs a model', async (t) => {
  const fields = { tools: [], outputSchema: {}, settings: {}, providerOptions: {}, cacheTtl: '5m', maxInputTokens: 1 };
  for (const [field, value] of Object.entries(fields))
    t.has(problemOf({ prompt: '', [field]: value }), { status: 400, field: [field] });
  t.strictSame(Object.keys(compile({ prompt: '', format: 'gemini', turn: 'T' })), [
    'prompt',
    'tokens',
    'revision',
    'warnings',
    'turn',
  ]);
  t.strictSame(compile({ chat: [user] }), {
    prompt: '',
    tokens: 0,
    revision: 1,
    warnings: [],
    request: { messages: [user] },
  });
});

t.test('providerOptions merge at every depth, and add their tools', async (t) => {
  const search = { type: 'web_search' };
  const responses = { text: { verbosity: 'low' }, tools: [search], model: 'deployment', ['__proto__']: { a: 1 } };
  const { request } = whole('responses', 'gpt-4o', {
    settings: {},
    providerOptions: { responses, openai: { seed: 1 } },
  });
  t.hasStrict(request, {
    text: { verbosity: 'low', format: { schema } },
    tools: [{}, {}, search],
    model: 'deployment',
  });
  t.strictSame([request.seed, request.a, Object.hasOwn(request, '__proto__')], [undefined, undefined, true]);

  const bedrock = { toolConfig: { tools: [search] }, inferenceConfig: { stopSequences: ['X'] } };
  const { toolConfig, inferenceConfig } = whole('bedrock', 'any', { providerOptions: { bedrock } }).request;
  t.strictSame([toolConfig.tools.length, inferenceConfig.stopSequences, inferenceConfig.topP], [3, ['X'], 0.9]);

  t.has(
    problemOf({ prompt: 'P', model: 'any', format: 'anthropic', providerOptions: { anthropic: { system: 'Q' } } }),
    {
      status: 400,
      field: ['providerOptions', 'anthropic', 'system'],
    },
  );
});

t.test('no option wipes the prompt or the tools', async (t) => {
  for (const [format, field] of [
    ['ai-sdk', 'instructions'],
    ['gemini', 'system_instruction'],
  ])
    t.equal(
      problemOf({ prompt: 'P', model: 'any', format, providerOptions: { [format]: { [field]: 'Q' } } }).status,
      400,
    );
  const { request } = whole('openai', 'gpt-4o', {
    providerOptions: { openai: { tools: null, top_p: null } },
  });
  t.strictSame([request.tools.length, request.messages.length, request.top_p], [2, 1, null]);
});

t.test('a request can take back what is stored', async (t) => {
  const anthropic = { thinking: { type: 'enabled', budget_tokens: 2000 }, top_k: 5, metadata: null };
  const config = configurationOf({
    prompts: [{ name: 'p', prompt: '', model: 'any', settings, providerOptions: { anthropic } }],
  });
  const compiled = (more) => compile({ promptRef: { name: 'p' }, ...more }, config).request;
  const sent = compiled({
    format: 'anthropic',
    providerOptions: { anthropic: { thinking: { type: 'disabled' }, top_k: null } },
  });
  t.strictSame([sent.thinking, 'top_k' in sent, sent.metadata], [{ type: 'disabled' }, false, null]);
  t.equal(compiled({ format: 'responses', settings: { stop: [] } }).temperature, 0.2);
});

t.test("a request's settings and options merge with the stored ones", async (t) => {
  const stored = {
    name: 'p',
    chat: [user],
    model: 'gpt-4o',
    settings,
    providerOptions: { openai: { seed: 7, metadata: { a: '1' } } },
  };
  const config = configurationOf({ prompts: [stored, { name: 'outer', prompt: '{{> p}}' }] });
  const own = { settings: { temperature: 0, topP: undefined }, providerOptions: { openai: { metadata: { b: '2' } } } };
  t.hasStrict(compile({ promptRef: { name: 'p' }, ...own }, config), {
    model: 'gpt-4o',
    format: 'openai',
    request: { messages: [user], temperature: 0, top_p: 0.9, seed: 7, metadata: { a: '1', b: '2' } },
  });
  t.strictSame(compile({ promptRef: { name: 'p' } }, config).request.metadata, { a: '1' }, 'which stay as they were');
  t.match(problemOf({ promptRef: { name: 'outer' } }, config).detail, /has only a chat/);
});

t.test('a phase narrows the tools', async (t) => {
  const phases = [
    { name: 'closed', when: { closed: true }, append: 'A', toolsEnabled: [] },
    { name: 'open', when: { open: true }, append: 'B', toolsEnabled: ['now', 'find'] },
    { name: 'rest', append: 'C', toolsEnabled: ['now'] },
  ];
  const active = (state) => whole('ai-sdk', 'gpt-4o', { phases, state }).request.activeTools;
  t.strictSame([{}, { open: true }, { closed: true, open: true }].map(active), [['now'], ['find', 'now'], []]);
  t.has(problemOf({ prompt: '', model: 'any', phases, tools: tools.slice(1) }), {
    code: 'unknown_tool',
    field: ['phases', 1, 'toolsEnabled', 1],
  });

  const closed = { phases, state: { closed: true }, providerOptions: { openai: { tool_choice: 'auto', seed: 1 } } };
  const { request } = whole('openai', 'gpt-4o', closed);
  t.strictSame([request.tools, request.tool_choice, request.seed], [undefined, undefined, 1]);
  t.match(
    problemOf({ prompt: '', model: 'any', tools: [tools[0], tools[0]] }).detail,
    /^tools: give each tool a name of its own/,
  );
});

t.test('the choice of tool cannot name one that a phase removed', async (t) => {
  const [inChat, inResponses] = [
    (name) => ({ type: 'function', function: { name } }),
    (name) => ({ type: 'function', name }),
  ];
  const choices = [
    ['openai', (name) => ({ tool_choice: inChat(name) })],
    [
      'openai',
      (name) => ({ tool_choice: { type: 'allowed_tools', allowed_tools: { mode: 'auto', tools: [inChat(name)] } } }),
    ],
    ['responses', (name) => ({ tool_choice: inResponses(name) })],
    ['responses', (name) => ({ tool_choice: { type: 'allowed_tools', mode: 'auto', tools: [inResponses(name)] } })],
    ['anthropic', (name) => ({ tool_choice: { type: 'tool', name } })],
    ['bedrock', (name) => ({ toolConfig: { toolChoice: { tool: { name } } } })],
    ['gemini', (name) => ({ toolConfig: { functionCallingConfig: { mode: 'ANY', allowedFunctionNames: [name] } } })],
    ['ai-sdk', (toolName) => ({ toolChoice: { type: 'tool', toolName } })],
  ];
  const requestOf = (format, options, toolsEnabled = ['now']) => ({
    prompt: 'P',
    format,
    model: 'any',
    tools,
    phases: [{ name: 'p', toolsEnabled }],
    providerOptions: { [format]: options },
  });
  for (const [format, choose] of choices) {
    const refusal = { status: 422, code: 'unknown_tool', field: ['providerOptions', format], detail: /"find"/ };
    t.match(problemOf(requestOf(format, choose('find'))), refusal, format);
    for (const name of ['now', 'hosted']) t.hasStrict(compile(requestOf(format, choose(name))).request, choose(name));
    t.notMatch(
      JSON.stringify(compile(requestOf(format, choose('find'), [])).request),
      /find/,
      'with no tool, no choice',
    );
  }
  const added = { tools: [inChat('find')], tool_choice: inChat('find') };
  t.strictSame(compile(requestOf('openai', added, [])).request.tools, added.tools);
});

t.test('a phase without text changes only the tools or tags', async (t) => {
  const phases = [
    { name: 'narrow', when: { locked: true }, toolsEnabled: ['now'], priority: 1 },
    { name: 'long', append: 'Many more words than fit.', priority: 2 },
  ];
  const locked = (more) => whole('ai-sdk', 'gpt-4o', { phases, state: { locked: true }, ...more });
  t.hasStrict(locked(), { prompt: 'P\n\nMany more words than fit.', phases: ['narrow', 'long'] });
  const { prompt, phases: applied, dropped, request } = locked({ maxTokens: 1 });
  t.strictSame(
    [prompt, applied, dropped, request.activeTools],
    ['P', ['narrow'], [{ kind: 'phase', name: 'long' }], ['now']],
  );
  t.strictSame(locked({ state: {} }).request.activeTools, ['find', 'now']);

  const config = storeWith([tag('a'), tag('b')]);
  t.equal(
    compile({ prompt: 'P', phases: [{ name: 'p', tagsEnabled: [ref('b')] }] }, config).prompt,
    `P\n\n${entry('b')}`,
  );
  t.equal(problemOf({ prompt: 'P', phases: [{ name: 'idle' }] }).code, 'invalid_request');
});

t.test('Bedrock gets a tool whenever its history has used one', async (t) => {
  const called = said('assistant', [{ toolUse: { toolUseId: '1', name: 'find', input: {} } }]);
  const answered = said('user', [{ toolResult: { toolUseId: '1', content: [{ text: 'R' }] } }]);
  const configOf = (more) => compile({ prompt: 'P', format: 'bedrock', model: 'any', ...more }).request.toolConfig;
  const namesIn = (config) => config.tools.map(({ toolSpec }) => toolSpec.name);
  const providerOptions = { bedrock: { toolConfig: { toolChoice: { any: {} } } } };
  for (const toolless of [{}, { tools: [] }, { tools, phases: [{ name: 'p', append: 'A', toolsEnabled: [] }] }]) {
    t.equal(configOf(toolless), undefined);
    for (const messages of [[called], [answered]]) {
      const config = configOf({ ...toolless, messages, providerOptions });
      t.strictSame([namesIn(config), config.toolChoice], [['no_tools'], undefined]);
    }
  }
  const own = { bedrock: { toolConfig: { tools: [{ toolSpec: { name: 'own', inputSchema: { json: none } } }] } } };
  t.strictSame(namesIn(configOf({ messages: [called], providerOptions: own })), ['own']);

  const messages = [user, said('assistant', [{ type: 'tool-call', toolCallId: '1', toolName: 'find', input: {} }])];
  const bySdk = { prompt: 'P', format: 'ai-sdk', model: 'amazon.nova-pro-v1:0', messages };
  t.equal(compile(bySdk).request.activeTools, undefined, 'the AI SDK may have tools that the compile does not see');
  t.equal(problemOf({ ...bySdk, tools: [] }).code, 'unsupported_setting');
});

t.test("an output schema takes the place of the built-in wording, but not of an author's", async (t) => {
  const compiled = (agentInstructionAssistance) =>
    whole('openai', 'gpt-4o', { features: { agentInstructionAssistance }, explain: true });
  const { prompt, explain } = compiled({
    enabled: true,
    includeOutputFormattingRequirements: true,
    completeExampleInstructionLine: true,
  });
  t.strictSame(
    [prompt, explain.features.completeExampleInstructionLine],
    ['P', { enabled: false, from: 'outputSchema' }],
  );
  t.equal(compiled(ASSISTANCE).prompt, 'P\n\nFORMAT\n\nEXAMPLE\n\nJSON');
});

t.test('chat', async (t) => {
  const sent = (chat, more) =>
    compile({ prompt: 'P', chat, messages: [user], cacheBreakpoint: false, ...more }).request;
  const [asked, reply, rule] = [said('user', 'Q'), said('assistant', 'A'), said('system', 'S')];
  t.strictSame(sent([asked, reply]).messages, [said('system', 'P'), asked, reply, user]);
  t.strictSame(
    sent([said('user', '{{#no}}Q{{/no}}')], { state: {} }).messages,
    [said('system', 'P'), user],
    'a blank entry goes',
  );
  t.strictSame(
    sent([said('user', '{q}{{}}')], { syntax: 'python', state: { q: '{q}' } }).messages[1],
    said('user', '{q}{}'),
  );

  const claude = (model, chat) => sent(chat, { format: 'anthropic', model });
  t.hasStrict(claude('claude-sonnet-4-5', [rule, asked, reply, rule]), {
    system: [typed('P'), typed('S')],
    messages: [said('user', [typed('Q')]), said('assistant', [typed('A')]), said('user', [typed('S'), typed('Hi')])],
  });
  t.strictSame(claude('claude-opus-5', [asked, reply, rule]).messages.slice(2), [user, said('system', [typed('S')])]);
  t.strictSame(claude('claude-opus-5', [{ history: true }, rule, asked]).messages, [
    said('user', [typed('Hi'), typed('Q')]),
    said('system', [typed('S')]),
  ]);
  t.strictSame(claude(null, [asked, reply, rule]).system, [typed('P'), typed('S')], 'without a model');

  t.has(problemOf({ chat: [asked, said('user', 'a\n{{b}}')] }), {
    code: 'missing_variable',
    line: 2,
    source: { kind: 'chat', name: '1' },
  });
  t.match(problemOf({ chat: [{ history: true }, { history: true }] }).detail, /only once/);
  t.equal(problemOf({ chat: [{ history: false }] }).detail, 'chat.0.history: expected true');
});

t.test('chat gives way to what a provider wants first or last', async (t) => {
  const [asked, reply] = [said('user', 'Q'), said('assistant', 'A')];
  const texts = (chat, messages) =>
    JSON.stringify(compile({ chat, messages, format: 'anthropic', model: 'claude-opus-5-5' }).request.messages)
      .match(/\b(?:[QAS]|Hi)\b/g)
      .join(' ');
  const summary = said('assistant', [{ type: 'compaction', content: 'S', signature: 's' }]);
  t.equal(texts([asked, reply], [summary, user]), 'S Q A Hi');
  t.equal(texts([asked, reply], [said('user', [...summary.content, typed('Hi')])]), 'S Q A Hi');
  const trigger = { type: 'compaction_trigger' };
  t.strictSame(
    compile({ format: 'responses', chat: [{ history: true }, asked], messages: [user, trigger] }).request.input,
    [user, asked, trigger],
  );
  const search = said('assistant', [typed('A'), { type: 'server_tool_use', id: '1', name: 'web_search', input: {} }]);
  t.equal(texts([{ history: true }, asked], [user, search]), 'Hi Q A');
  t.equal(texts([{ history: true }, asked], [user, said('system', 'S')]), 'Hi Q S');
  const call = { type: 'function_call', call_id: '1', name: 'f', arguments: '{}' };
  t.strictSame(
    compile({ format: 'responses', model: 'our-own', chat: [asked, reply], messages: [call] }).request.input,
    [asked, reply, call],
  );
  t.has(problemOf({ chat: [reply], format: 'bedrock' }), { status: 400, field: ['chat'] });
});

t.test('turn text stays out of the system text, in the role that the model takes', async (t) => {
  const sent = (format, model, more) =>
    compile({ prompt: 'P', format, model, turn: 'T', messages: [user], cacheBreakpoint: false, ...more }).request;
  const joined = said('user', [typed('T'), typed('Hi')]);
  t.strictSame(sent('openai', 'gpt-4o').messages.slice(1), [said('system', 'T'), user]);
  t.strictSame(sent('responses', 'gpt-4o').input.slice(1), [said('developer', 'T'), user]);
  t.strictSame(sent('openai', 'our-own').messages.slice(1), [joined]);
  t.strictSame(sent('anthropic', 'claude-sonnet-5').messages, [joined]);
  t.strictSame(sent('anthropic', 'claude-sonnet-5-5').messages, [user, said('system', [typed('T')])]);
  t.strictSame(sent('ai-sdk', 'us.anthropic.claude-opus-5').messages, [joined]);
  t.hasStrict(sent('ai-sdk', 'claude-opus-5'), { messages: [user, said('system', 'T')], allowSystemInMessages: true });
  t.equal(sent('ai-sdk', 'gpt-4o', { messages: [said('system', 'Own'), user] }).allowSystemInMessages, undefined);

  const example = [said('user', 'Q'), said('assistant', 'A')];
  t.strictSame(sent('openai', 'gpt-4o', { chat: example, messages: null }).messages.slice(1), [
    ...example,
    said('system', 'T'),
  ]);
  const workflow = { nodes: [{ name: 'g', type: 'generate', template: 'G' }] };
  t.has(problemOf({ prompt: '', turn: 'T', workflow }), { status: 400, field: ['turn'] });
  t.strictSame(compile({ prompt: '', turn: '{{a}}', state: { a: 'now' } }).turn, {
    text: 'now',
    placement: 'beforeUserAsSystem',
    tokens: 1,
  });
});

t.test('thinking that may be bound', async (t) => {
  const messages = [user, said('assistant', [{ type: 'thinking', thinking: '', signature: 's' }, typed('Yes')]), user];
  const compiled = (model, thinking, more) =>
    compile({
      prompt: 'P',
      format: 'anthropic',
      model,
      messages,
      providerOptions: model && { anthropic: { thinking } },
      ...more,
    });
  const binding = (prefix_mismatch_behavior) => ({ block_binding: { prefix_mismatch_behavior } });
  const headers = { 'anthropic-beta': 'thinking-binding-controls-2026-08-01' };
  t.hasStrict(compiled('claude-fable-5-1'), {
    headers,
    request: { thinking: { type: 'adaptive', ...binding('drop_block') } },
  });
  t.hasStrict(compiled('claude-opus-5-5', binding('error')), { headers, request: { thinking: binding('error') } });
  for (const { request, headers: given } of [
    compiled('claude-opus-5'),
    compiled('claude-haiku-5-5', { type: 'disabled' }),
    compiled('claude-opus-5-5', undefined, { messages: [user] }),
  ])
    t.strictSame([request.thinking?.block_binding, given], [undefined, undefined]);
  t.strictSame(codes(compiled(undefined)), ['model_not_given']);

  const { request } = compile({
    prompt: 'P',
    format: 'bedrock',
    model: 'global.anthropic.claude-opus-5-5',
    messages: [said('assistant', [{ reasoningContent: { redactedContent: 'eA==' } }])],
    providerOptions: { bedrock: { additionalModelRequestFields: { anthropic_beta: ['other'] } } },
  });
  t.strictSame(request.additionalModelRequestFields, {
    anthropic_beta: ['other', headers['anthropic-beta']],
    thinking: { type: 'adaptive', ...binding('drop_block') },
  });
});

import t from 'tap';
import { billOf } from '../../bench/bill.ts';
import { generatedConversations, inAnthropicFormat, upToLastReply } from '../../bench/conversations.ts';
import { compile } from '../../src/index.ts';
import { codes, said, times, typed } from './support.js';

const [user, yes] = [said('user', 'Hi'), said('assistant', 'Yes')];
const claude = { prompt: 'P', model: 'claude-sonnet-4-5', format: 'anthropic' };
const marked = (text, ttl) => ({ ...typed(text), cache_control: { type: 'ephemeral', ...(ttl && { ttl }) } });
const round = (id) => [
  said('assistant', [{ type: 'tool_use', id, name: 'f', input: {} }]),
  said('user', [{ type: 'tool_result', tool_use_id: id, content: 'x' }]),
];
const placesOf = (request) =>
  compile({ ...claude, explain: true, ...request }).explain.cache.marks.map(({ reason, path, block = '' }) =>
    `${reason} ${path[1]} ${block}`.trim(),
  );
const livesOf = (request) =>
  [...JSON.stringify(compile({ ...claude, ...request }).request).matchAll(/"ephemeral"(?:,"ttl":"(\w+)")?/g)]
    .map(([, ttl = '5m']) => ttl)
    .join(' ');

t.test('marks go on the stable system text, ahead of turn text, and at the end', async (t) => {
  const { request } = compile({
    ...claude,
    prompt: 'P\n{{a}}',
    state: { a: 'A' },
    turn: 'T',
    messages: [user, yes, user],
  });
  t.strictSame(request.system, [marked('P\n'), typed('A')]);
  t.strictSame(request.messages, [user, said('assistant', [marked('Yes')]), said('user', [typed('T'), marked('Hi')])]);

  const messages = [user, ...round('1')];
  t.strictSame(placesOf({ model: 'claude-opus-5', turn: 'T', messages }), [
    'stableSystem 0',
    'aheadOfChange 0 0',
    'endOfHistory 3 0',
  ]);
  t.strictSame(placesOf({ chat: [{ history: true }, user], messages }), ['stableSystem 0', 'aheadOfChange 2 0']);
  t.strictSame(placesOf({ chat: [said('system', 'S'), said('system', '{{a}}')], state: { a: 1 } }), ['stableSystem 1']);
  t.strictSame(placesOf({ messages, cacheBreakpoint: false }), []);
});

t.test('a spare mark reaches back over a long turn, or keeps long examples', async (t) => {
  const after = (rounds) =>
    placesOf({ turn: 'T', messages: [user, yes, user, ...times(rounds, String).flatMap(round), yes, user] });
  t.equal(after(7).length, 3);
  t.equal(after(9)[1], 'previousTurn 1 0');
  const chat = (length) => [said('user', 'word '.repeat(length)), yes, said('user', '{{a}}'), yes];
  t.strictSame(placesOf({ chat: chat(1100), state: { a: 1 }, messages: [user] }), [
    'stableSystem 0',
    'examples 1 0',
    'endOfHistory 4 0',
  ]);
  t.equal(placesOf({ chat: chat(10), state: { a: 1 }, messages: [user] }).length, 2);
});

t.test('a mark passes over the blocks that take none', async (t) => {
  const tail = [typed('Yes'), { type: 'thinking', thinking: 't', signature: 's' }, typed(' '), { type: 'new_kind' }];
  t.strictSame(placesOf({ prompt: '', messages: [user, said('assistant', tail)] }), ['endOfHistory 1 0']);
  t.strictSame(placesOf({ prompt: '', messages: [user, { ...said('system', 'S'), clear_at: 'next_user_message' }] }), [
    'endOfHistory 0 0',
  ]);
  t.strictSame(placesOf({ model: 'gpt-5.6', format: 'responses', turn: 'T', messages: [user, yes, user] }), [
    'stableSystem 0 0',
    'aheadOfChange 1 0',
    'endOfHistory 4 0',
  ]);
  const result = said('user', [{ text: 'Hi' }, { toolResult: { toolUseId: '1', content: [{ text: 'x' }] } }]);
  const bedrock = (model) => placesOf({ prompt: '', model, format: 'bedrock', messages: [result] });
  t.strictSame(
    [bedrock('us.anthropic.claude-sonnet-4-6'), bedrock('us.amazon.nova-pro-v1:0')],
    [['endOfHistory 0 1'], ['endOfHistory 0 0']],
  );
});

t.test('a document at the end takes the mark', async (t) => {
  const last = (block, more) =>
    placesOf({
      prompt: '',
      messages: [said('user', [more?.format === 'bedrock' ? { text: 'Hi' } : typed('Hi'), block])],
      ...more,
    })[0];
  const bedrock = { model: 'us.anthropic.claude-sonnet-4-6', format: 'bedrock' };
  t.equal(last({ type: 'document', source: { type: 'text', data: 'Terms' } }), 'endOfHistory 0 1');
  t.equal(last({ type: 'search_result', content: [typed('Found')] }), 'endOfHistory 0 1');
  t.equal(last({ type: 'file', mediaType: 'text/csv', data: 'YQ==' }, { format: 'ai-sdk' }), 'endOfHistory 0 1');
  t.strictSame(
    ['pdf', 'csv'].map((format) => last({ document: { format, source: { bytes: 'YQ==' } } }, bedrock)),
    ['endOfHistory 0 1', 'endOfHistory 0 0'],
  );
});

t.test('a call without a history pays for no mark on what varies', async (t) => {
  t.strictSame(placesOf({ chat: [user, yes, said('user', '{{a}}')], state: { a: 1 } }), [
    'stableSystem 0',
    'examples 1 0',
  ]);
});

t.test("the caller's marks are found wherever they are, for the provider that reads them", async (t) => {
  const fetched = { type: 'web_fetch_tool_result', content: { content: marked('a', '1h') } };
  t.equal(livesOf({ messages: [user, said('assistant', [fetched, typed('Yes')])] }), '1h 1h 5m');

  const bedrock = { model: 'us.anthropic.claude-sonnet-4-6', format: 'ai-sdk' };
  const withOptions = (providerOptions) => ({ ...user, providerOptions });
  t.strictSame(placesOf({ ...bedrock, messages: [withOptions({ anthropic: { cacheControl: {} } })] }), [
    'stableSystem 0',
    'endOfHistory 0 0',
  ]);
  const five = times(5, () => withOptions({ bedrock: { cachePoint: { type: 'default' } } }));
  t.strictSame(
    compile({ ...claude, ...bedrock, messages: five }).request.messages,
    five.with(0, withOptions({ bedrock: {} })),
  );
});

t.test("OpenAI's marks need blocks", async (t) => {
  const mark = { prompt_cache_breakpoint: { mode: 'explicit' } };
  const result = { role: 'tool', tool_call_id: '1', content: 'x' };
  const output = [{ type: 'input_image' }, { type: 'input_text', text: '' }];
  const endsBlank = [user, { type: 'function_call_output', output }];
  t.strictSame(placesOf({ prompt: '', model: 'gpt-5.6', format: 'responses', messages: endsBlank }), [
    'endOfHistory 0 0',
  ]);
  t.strictSame(compile({ prompt: 'P', model: 'gpt-5.6', messages: [result], cacheTtl: '1h' }).request.messages, [
    said('system', [{ ...typed('P'), ...mark }]),
    { ...result, content: [{ ...typed('x'), ...mark }] },
  ]);
});

t.test("the AI SDK's marks are those of the model's provider, beside the part's own options", async (t) => {
  const providerOptions = { other: { a: 1 } };
  const optionsOf = (model) =>
    compile({
      prompt: '',
      format: 'ai-sdk',
      model,
      cacheTtl: '1h',
      messages: [said('user', [{ ...typed('Hi'), providerOptions }])],
    }).request.messages[0].content[0].providerOptions;
  t.strictSame(['claude-sonnet-4-5', 'us.anthropic.claude-sonnet-4-6', 'gpt-5.6', 'gemini-2.5-pro'].map(optionsOf), [
    { ...providerOptions, anthropic: { cacheControl: { type: 'ephemeral', ttl: '1h' } } },
    { ...providerOptions, bedrock: { cachePoint: { type: 'default', ttl: '1h' } } },
    { ...providerOptions, openai: { promptCacheBreakpoint: { mode: 'explicit' } } },
    providerOptions,
  ]);
});

t.test("the caller's marks count, and set the life of ours", async (t) => {
  const own = (...ttls) => [...ttls.flatMap((ttl) => [said('user', [marked('a', ttl)]), yes]), user];
  t.equal(livesOf({ messages: own('1h') }), '1h 1h 5m');
  t.equal(livesOf({ messages: own('1h'), model: null, cacheBreakpoint: true }), '1h 1h');
  t.equal(livesOf({ messages: own('5m'), cacheTtl: '1h' }), '1h 5m 5m');
  t.equal(livesOf({ messages: own('5m', '5m', '5m'), turn: 'T' }), '5m 5m 5m 5m');

  const cache_control = { type: 'ephemeral', ttl: '1h' };
  t.strictSame(placesOf({ messages: [user], providerOptions: { anthropic: { cache_control } } }), ['stableSystem 0']);
  t.equal(livesOf({ messages: [user], providerOptions: { anthropic: { cache_control } } }), '1h 1h');
  const tools = [{ name: 'f', cache_control: { type: 'ephemeral' } }];
  t.equal(livesOf({ messages: [user], cacheTtl: '1h', providerOptions: { anthropic: { tools } } }), '5m 5m 5m');

  const six = own(...times(6, () => '5m'));
  t.strictSame(
    compile({ ...claude, messages: six }).request.messages,
    six.with(0, said('user', [typed('a')])).with(2, said('user', [typed('a')])),
  );
});

t.test('only one who asks for marks is told why there are none', async (t) => {
  for (const request of [{ prompt: '' }, { model: 'our-own', messages: [user] }]) {
    t.strictSame(codes(compile({ ...claude, ...request })), []);
    t.strictSame(codes(compile({ ...claude, ...request, cacheBreakpoint: true })), ['no_cache_breakpoint']);
  }
  t.strictSame(codes(compile({ prompt: 'P', model: 'gpt-4o', cacheBreakpoint: true })), [], 'it caches by itself');
});

t.test('explain shows each authored message, and the price', async (t) => {
  const request = {
    ...claude,
    prompt: 'Rule. '.repeat(3000),
    chat: [said('user', 'Q {{a}}')],
    turn: 'T',
    state: { a: 'x' },
    explain: true,
  };
  const { explain, inputTokens } = compile({ ...request, messages: [yes, user] });
  t.hasStrict(explain.messages, [
    {
      kind: 'chat',
      role: 'user',
      segments: [
        { text: 'Q ', source: { kind: 'chat', name: '0' } },
        { text: 'x', source: { kind: 'value' } },
      ],
    },
    { kind: 'turn', role: 'system', segments: [{ text: 'T', tokens: 1, source: { kind: 'turn' } }] },
  ]);
  const perMillion = (price) =>
    Object.values(price).map((dollars) => Number(((dollars * 1e6) / inputTokens.total).toFixed(2)));
  t.strictSame(perMillion(explain.price), [3, 0.3, 3.75]);
  const priceOf = (more) => perMillion(compile({ ...request, messages: [yes, user], ...more }).explain.price);
  t.strictSame(priceOf({ cacheTtl: '1h' }), [3, 0.3, 6]);
  t.strictSame(priceOf({ cacheBreakpoint: false }), [3, 3, 3]);
  t.equal(new Set(priceOf({ prompt: 'Too short to cache.' })).size, 1);
  t.equal(compile({ ...request, model: 'claude-opus-9' }).explain.price, undefined);
});

t.test('explain says how much lies ahead of each mark, and what room the call has', async (t) => {
  const turns = Array.from({ length: 8 }, () => [said('user', 'word '.repeat(300)), yes]).flat();
  const request = { ...claude, explain: true, turn: 'Now.', messages: [...turns, said('user', 'last '.repeat(50))] };
  const { explain, inputTokens } = compile(request);
  const totalOf = (messages) => compile({ ...claude, messages }).inputTokens.total;
  const [onSystem, aheadOfTurn, atEnd] = explain.cache.marks.map(({ tokens }) => tokens);
  t.strictSame([onSystem, atEnd], [inputTokens.prompt, inputTokens.total]);
  t.ok(Math.abs(aheadOfTurn - totalOf(turns)) < 10, `${aheadOfTurn} is the history without its last turn`);
  t.strictSame(Object.keys(explain.fit), ['window', 'droppedTokens']);

  const cut = compile({ ...request, maxInputTokens: 1500 });
  t.match(cut.explain.fit, { limit: 1500, droppedTokens: inputTokens.total - cut.inputTokens.total });
  t.equal(cut.explain.cache.marks[1].tokens, aheadOfTurn - cut.explain.fit.droppedTokens);
  t.ok(compile({ ...request, maxInputTokens: 'auto' }).explain.fit.limit < explain.fit.window);
});

t.test('the simulated bill is a fraction of that of the usual care', async (t) => {
  const data = generatedConversations();
  const each = data.conversations
    .slice(0, 14)
    .map((messages, index) => inAnthropicFormat(upToLastReply(messages), `c${index}`));
  const [short, long] = [billOf(data, each.slice(0, 6)), billOf(data, [each.flat()], 12_000)];
  t.ok(short.byHand / short.promptc >= 1.4, JSON.stringify(short));
  t.ok(long.byHand / long.promptc >= 3 && long.used >= 0.75, JSON.stringify(long));
});

import t from 'tap';
import { compile } from '../../src/index.ts';
import { codes, problemOf, said, times, typed } from './support.js';

const words = (count) => 'word '.repeat(count);
const turnsOf = (count, size = 50) =>
  times(count, (index) => [said('user', `${index} ${words(size)}`), said('assistant', 'Yes')]).flat();
const base = { prompt: 'P', model: 'gpt-4o' };
const totalOf = (request) => compile(request).inputTokens.total;
/** With room for all but one token of the call. */
const squeezed = (request) => compile({ ...request, maxInputTokens: totalOf(request) - 1 });

t.test('a call that fits is whole, and one token less cuts a quarter', async (t) => {
  const request = { ...base, messages: turnsOf(40) };
  const total = totalOf(request);
  t.hasStrict(compile({ ...request, maxInputTokens: total }), {
    droppedMessages: 0,
    dropped: [],
    inputTokens: { total },
  });
  const { droppedMessages, inputTokens, request: sent } = squeezed(request);
  const kept = request.messages.slice(droppedMessages);
  t.ok(inputTokens.total > 0.72 * total && inputTokens.total < 0.76 * total, `${inputTokens.total} of ${total}`);
  t.strictSame(sent.messages, [said('system', 'P'), ...kept]);
  t.strictSame(inputTokens, compile({ ...base, messages: kept }).inputTokens, 'counted as what is left');
});

t.test('the cut holds still, whatever the turn text and however little room the prompt leaves', async (t) => {
  const all = turnsOf(80, 10);
  for (const [promptWords, step] of [
    [0, 250],
    [600, 250],
    [700, 125],
  ]) {
    const results = times(80, (turn) =>
      compile({
        ...base,
        prompt: words(promptWords),
        turn: words(1 + (turn % 5)),
        messages: all.slice(0, 2 * turn + 1),
        maxInputTokens: 1000,
      }),
    );
    const cuts = results.map(({ droppedMessages }) => droppedMessages);
    const totals = results.filter(({ droppedMessages }) => droppedMessages).map(({ inputTokens }) => inputTokens.total);
    const freed = totalOf({ ...base, messages: all.slice(0, cuts.at(-1)) });
    t.strictSame(
      cuts,
      cuts.toSorted((a, b) => a - b),
      'it never moves back',
    );
    t.equal(new Set(cuts).size - 1, Math.round(freed / step), `it moves once in ${step} tokens`);
    t.ok(
      Math.min(...totals) >= 1000 - step - 30 && Math.max(...totals) <= 1000,
      `${Math.min(...totals)} or more are used`,
    );
  }
});

t.test('the cut does not go back when the reasoning of a turn lapses', async (t) => {
  const turn = (id) => [
    said('user', words(150)),
    { type: 'reasoning', id, summary: [], encrypted_content: 'QUJD'.repeat(1750) },
    { type: 'function_call', call_id: id, name: 'f', arguments: '{}' },
    { type: 'function_call_output', call_id: id, output: 'x' },
    said('assistant', 'Yes'),
  ];
  const all = times(45, String).flatMap(turn);
  const cuts = times(20, (index) => [1, 4].map((length) => all.slice(0, 5 * (25 + index) + length)))
    .flat()
    .map(
      (messages) =>
        compile({ prompt: 'P', model: 'gpt-5', format: 'responses', messages, maxInputTokens: 4000 }).droppedMessages,
    );
  t.strictSame(
    cuts,
    cuts.toSorted((a, b) => a - b),
  );
  t.ok(cuts[0] > 0 && new Set(cuts).size <= 5, cuts.join());
});

t.test('the last turn, chat and leading system messages stay', async (t) => {
  const [rule, last] = [said('developer', 'Rule'), said('user', words(500))];
  const chat = [said('user', 'Q'), said('assistant', 'A')];
  const messages = [
    said('assistant', 'Welcome'),
    rule,
    said('user', 'Hi'),
    said('system', 'Later'),
    said('assistant', 'Yes'),
    last,
  ];
  t.hasStrict(squeezed({ ...base, chat, messages }), {
    droppedMessages: 4,
    request: { messages: [{}, ...chat, rule, last] },
  });
  t.match(problemOf({ ...base, messages, maxInputTokens: 400 }), {
    code: 'over_budget',
    field: ['maxInputTokens'],
    detail: /limit is 400/,
  });
});

t.test('no call is parted from its result', async (t) => {
  const long = words(500);
  const call = { type: 'function_call', call_id: '1', name: 'f', arguments: long };
  const output = { type: 'function_call_output', call_id: '1', output: 'x' };
  const interrupted = [said('user', 'a'), call, said('user', 'b'), output, said('assistant', 'c'), said('user', 'd')];
  t.equal(squeezed({ ...base, format: 'responses', messages: interrupted }).droppedMessages, 5);

  const use = said('assistant', [{ type: 'tool_use', id: '1', name: 'f', input: { long } }]);
  const mixed = [said('user', 'a'), use, said('user', [{ type: 'tool_result', tool_use_id: '1' }, typed('b')])];
  const request = { prompt: 'P', model: 'claude-sonnet-4-5', format: 'anthropic', messages: mixed };
  t.equal(problemOf({ ...request, maxInputTokens: totalOf(request) - 1 }).code, 'over_budget');
});

t.test('turns go before pieces, and both limits hold', async (t) => {
  const phases = [1, 2].map((priority) => ({ name: `p${priority}`, append: words(100), priority }));
  const request = { ...base, phases, messages: [...turnsOf(3), said('user', 'Now')], explain: true };
  t.hasStrict(compile({ ...request, maxInputTokens: 230 }), { droppedMessages: 6, phases: ['p1', 'p2'] });
  const { droppedMessages, dropped, explain } = compile({ ...request, maxInputTokens: 190 });
  t.strictSame([droppedMessages, dropped], [6, [{ kind: 'phase', name: 'p1' }]]);
  t.equal(explain.phases[0].reason, 'It was dropped to fit maxInputTokens.');
  t.hasStrict(compile({ ...request, maxTokens: 150, maxInputTokens: 1000 }), { droppedMessages: 0, phases: ['p2'] });
  t.strictSame(
    compile({ ...request, maxTokens: 150, maxInputTokens: 50 }).dropped.map(({ name }) => name),
    ['p1', 'p2'],
  );
});

t.test("the model's window", async (t) => {
  const limitOf = (model, more) =>
    problemOf({ prompt: '', model, messages: [said('user', words(400_000))], maxInputTokens: 'auto', ...more }).detail;
  t.match(limitOf('gpt-4o', { settings: { maxOutputTokens: 8000 } }), /limit is 108,000/);
  t.match(limitOf('gpt-4o', { providerOptions: { openai: { max_completion_tokens: 28_000 } } }), /limit is 90,000/);
  t.match(limitOf('gpt-5', { settings: { maxOutputTokens: 1 } }), /limit is 244,800/, 'where a part is reserved');
  t.match(limitOf('gpt-4', { settings: { maxOutputTokens: 9000 } }), /leaves no room/);
  t.has(problemOf({ prompt: '', model: 'our-own', maxInputTokens: 'auto' }), { status: 422, code: 'unknown_model' });

  const long = { prompt: '', messages: turnsOf(10, 1000) };
  t.strictSame(codes(compile({ ...long, model: 'gpt-4' })), ['over_context_window']);
  t.strictSame(codes(compile({ ...long, model: 'our-own' })), []);
  t.strictSame(codes(compile({ ...long, model: 'gpt-4', maxInputTokens: 100_000 })), []);
});

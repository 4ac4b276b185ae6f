import assert from 'node:assert/strict';
import fc from 'fast-check';
import t from 'tap';
import { LIMITS } from '../../../schemas/limits.ts';
import { createCompiler } from '../../../src/compiler/compile.ts';
import { FORMATS } from '../../../src/compiler/formats/formats.ts';
import { writeBytes } from '../../../src/compiler/tokens/byte-string.ts';
import { compile, configurationOf } from '../../../src/index.ts';
import { isShared } from '../../../src/input/shared.ts';
import { Jobs } from '../../../src/server/engine/jobs.ts';
import { ASSISTANCE, storeWith, tag } from '../../compiler/support.js';

const compiler = createCompiler();
const jobs = new Jobs(compiler);
const long = 'A line that is long enough to be cut: "é", 😀 and \\ too.\n';
const store = storeWith([tag('a', { llmInstructionsMd: long.repeat(3) }), tag('b')], ASSISTANCE);

function freezeDeeply(value) {
  if (typeof value === 'object' && value !== null) Object.values(Object.freeze(value)).forEach(freezeDeeply);
}

function answerTo(json, config) {
  const job = { type: 'compile', stale: false };
  const { request } = jobs.read(job, Buffer.from(json));
  // Other callers get the same objects, so nothing may change them.
  request.messages?.filter(isShared).forEach(freezeDeeply);
  const plan = compiler.plan(request, config);
  return writeBytes(jobs.compile(job, config, plan, { block: compiler.tagBlocks.of(plan.tags) }).body).toString();
}

t.test('the bytes of an answer are the JSON of the result', async (t) => {
  const pieces = [long, ' ', '\n', 'word', '図', '\ud83d', '\0', '"', '{{x}}', '{{prompt-assistance}}'];
  const text = fc.string({ unit: fc.constantFrom(...pieces), maxLength: 12 });
  const requests = fc.record({
    prompt: text,
    state: fc.record({ x: text }),
    format: fc.constantFrom('openai', 'anthropic', 'bedrock', 'gemini'),
    messages: fc.constant([]),
    cacheBreakpoint: fc.boolean(),
    explain: fc.boolean(),
    workflow: text.map((template) => ({ nodes: [{ name: 'say', type: 'generate', template }] })),
  });
  const property = fc.property(requests, (request) => {
    assert.equal(answerTo(JSON.stringify(request), store), JSON.stringify(compile(request, store)));
  });
  t.doesNotThrow(() => fc.assert(property, { seed: 1, numRuns: 1500 }));
});

t.test(
  'messages and tools that came before give the answer that new ones do, for any model, format and limit',
  async (t) => {
    const tools = ['a', 'b'].map((name) => ({ name, description: `${long}${name}`, parameters: { type: 'object' } }));
    const phases = [{ name: 'few', when: { x: 'few' }, append: 'Be brief.', toolsEnabled: ['b'] }];
    const config = configurationOf({ prompts: [{ name: 'agent', prompt: `${long}{{x}}`, tools, phases }] });
    // Few texts, so that one history often holds the same message twice.
    const texts = fc.array(fc.constantFrom('Yes.', 'ID_1234 図', long.repeat(4), 'Half \ud83d'), { maxLength: 9 });
    const requests = fc
      .record({
        texts,
        format: fc.constantFrom(...Object.keys(FORMATS)),
        model: fc.constantFrom('gpt-4', 'gpt-5.6', 'claude-sonnet-4-5', 'claude-opus-4-7', 'gemini-2.5-pro'),
        state: fc.record({ x: fc.constantFrom('few', 'all') }),
        turn: fc.constantFrom(null, 'It is {{x}}.'),
        maxInputTokens: fc.constantFrom(null, 400, 1000),
        providerOptions: fc.constantFrom(null, {
          openai: { tools: [{ type: 'web' }] },
          bedrock: { toolConfig: { a: 1 } },
        }),
        explain: fc.boolean(),
      })
      .map(({ texts, ...fields }) => ({
        ...fields,
        promptRef: { name: 'agent' },
        messages: texts.map((text, at) => FORMATS[fields.format].plainMessage(at % 2 ? 'assistant' : 'user', text)),
      }));
    const outcome = (answer) => {
      try {
        return answer();
      } catch (error) {
        return error.toJSON();
      }
    };
    let cuts = 0;
    const property = fc.property(requests, (request) => {
      const expected = outcome(() => JSON.stringify(compile(request, config)));
      if (/"droppedMessages":[1-9]/.test(JSON.stringify(expected).replaceAll('\\', ''))) cuts++;
      assert.deepEqual(
        outcome(() => answerTo(JSON.stringify(request), config)),
        expected,
      );
    });
    t.doesNotThrow(() => fc.assert(property, { seed: 2, numRuns: 2000 }));
    t.ok(cuts > 50, `${cuts} histories were cut`);
  },
);

t.test('a message that came before is still checked, and keeps the digits of its integers', async (t) => {
  const bodyWith = (json) => `{"prompt":"${'Hi. '.repeat(70)}","messages":[{"role":"user","content":"a","x":${json}}]}`;
  const nested = (depth) => bodyWith('['.repeat(depth) + ']'.repeat(depth));
  for (let sight = 0; sight < 4; sight++) {
    t.match(answerTo(bodyWith('12345678901234567891'), store), '"x":12345678901234567891}');
    t.throws(() => answerTo(bodyWith('1e999'), store), /messages.0.x.*too large/);
    t.doesNotThrow(() => answerTo(nested(LIMITS.jsonDepth - 3), store));
    t.throws(() => answerTo(nested(LIMITS.jsonDepth - 2), store), /messages.0.x.*nested more than/);
  }
});

t.test('in process, a message that its owner changes between calls is read again', async (t) => {
  const message = { role: 'user', content: '' };
  const request = { prompt: 'Hi.', model: 'gpt-5', messages: [message] };
  const totals = [1, 2, 3, 4].map(() => ((message.content += ' more'), compile(request).inputTokens.total));
  t.strictSame(
    totals.map((total) => total - totals[0]),
    [0, 1, 2, 3],
  );
});

import assert from 'node:assert/strict';
import fc from 'fast-check';
import t from 'tap';
import { Effort, EffortExceeded } from '#dist/src/compiler/effort.js';
import { compile } from '#dist/src/index.js';
import { runJob } from '#dist/src/service/jobs.js';
import { ASSISTANCE, storeWith, tag, times } from '../compiler/support.js';

const long = 'A line that is long enough to be cut: "é", 😀 and \\ too.\n';
const store = storeWith([tag('a', { llmInstructionsMd: long.repeat(3) }), tag('b')], ASSISTANCE);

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
    const { body } = runJob({ type: 'compile', request, as: 'json', stale: false }, store);
    assert.equal(Buffer.from(body, 'latin1').toString(), JSON.stringify(compile(request, store)));
  });
  t.doesNotThrow(() => fc.assert(property, { seed: 1, numRuns: 1500 }));
});

t.test('a small lint request that is much work says so, and can change threads', async (t) => {
  const partials = Object.fromEntries(times(12, (n) => [`p${n}`, n < 11 ? `{{> p${n + 1}}} {{> p${n + 1}}}` : long]));
  for (const request of [
    { prompt: '{{#l}}{{#l}}{{#l}}{{.}} {{/l}}{{/l}}{{/l}}', state: { l: times(65) } },
    { prompt: '{{#never}}{{> p0}}{{/never}}', partials },
  ]) {
    t.type(
      t.throws(() => runJob({ type: 'lint', request }, store, new Effort(100_000))),
      EffortExceeded,
    );
  }
});

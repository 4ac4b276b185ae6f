import assert from 'node:assert/strict';
import fc from 'fast-check';
import t from 'tap';
import { createCompiler } from '../../../src/compiler/compile.ts';
import { compile } from '../../../src/index.ts';
import { Jobs } from '../../../src/server/engine/jobs.ts';
import { ASSISTANCE, storeWith, tag } from '../../compiler/support.js';

const compiler = createCompiler();
const jobs = new Jobs(compiler);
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
    const plan = compiler.plan(request, store);
    const { body } = jobs.compile({ type: 'compile', stale: false }, store, plan, {
      block: compiler.tagBlocks.of(plan.tags),
    });
    assert.equal(Buffer.from(body, 'latin1').toString(), JSON.stringify(compile(request, store)));
  });
  t.doesNotThrow(() => fc.assert(property, { seed: 1, numRuns: 1500 }));
});

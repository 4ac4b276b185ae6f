import t from 'tap';
import { HEAVY_REQUESTS } from '../../harness/heavy-requests.ts';
import { Effort, spend, TOO_HEAVY } from '../../src/capacity/effort.ts';
import { checkDocument } from '../../src/catalog/write/check-document.ts';
import { createCompiler } from '../../src/compiler/compile.ts';
import { Chunk } from '../../src/compiler/tokens/chunk.ts';
import { countTokens } from '../../src/compiler/tokens/tokenizer.ts';
import { configurationOf } from '../../src/index.ts';
import { isCheck, Jobs } from '../../src/server/engine/jobs.ts';
import { times } from '../compiler/support.js';

const compiler = createCompiler();
const jobs = new Jobs(compiler);
const config = configurationOf({});

/** On a clock by which all work takes as long as it declared, so that nothing here depends on the machine. */
function isTooHeavy(work) {
  let readings = 0;
  return new Effort(() => (readings++ === 0 ? 0 : Infinity)).attempt(work) === TOO_HEAVY;
}

function answer(type, body) {
  const job = { type, stale: false };
  const { request } = jobs.read(job, Buffer.from(typeof body === 'string' ? body : JSON.stringify(body)));
  if (isCheck(job)) return jobs.check(job, request, config);
  const plan = compiler.plan(request, config);
  return jobs.compile(job, config, plan, { block: compiler.tagBlocks.of(plan.tags) });
}

t.test('the clock refunds work that was quicker than it declared', async (t) => {
  let now = 0;
  const steps = (count, microseconds, ms) => () => times(count, () => (spend(microseconds), (now += ms))).length;
  const attempt = (work) => new Effort(() => now).attempt(work);
  t.equal(attempt(steps(100, 1000, 0.01)), 100);
  t.equal(attempt(steps(100, 1000, 1)), TOO_HEAVY);
  t.equal(attempt(steps(1, 100_000, 0)), TOO_HEAVY, 'a step that might not fit is not begun');
  t.equal(steps(1, 100_000, 0)(), 1, 'outside an attempt there is no limit');

  const swallowing = () => {
    try {
      return spend(100_000);
    } catch {
      return 'wrong';
    }
  };
  t.equal(attempt(swallowing), TOO_HEAVY);
});

t.test('heavy requests leave the main thread, and usual ones do not', async (t) => {
  for (const { name, path, body } of HEAVY_REQUESTS.filter(({ path }) => /compile|lint|verify/.test(path))) {
    const json = body(0);
    t.ok(
      isTooHeavy(() => answer(path.slice('/v1/'.length), json)),
      name,
    );
  }
  const partials = Object.fromEntries(times(14, (n) => [`p${n}`, n < 13 ? `{{> p${n + 1}}} {{> p${n + 1}}}` : 'x']));
  t.ok(isTooHeavy(() => answer('lint', { prompt: '{{#never}}{{> p0}}{{/never}}', partials })));
  t.ok(isTooHeavy(() => checkDocument({ kind: 'prompt', body: { prompt: '{{a}}'.repeat(5000) } })));

  const usual = { prompt: `${'You help {{name}} with an order, and say so.\n'.repeat(40)}`, state: { name: 'Kim' } };
  const messages = times(500, (n) => ({ role: 'user', content: `Message ${n}, ${'and some words '.repeat(30)}` }));
  t.notOk(
    isTooHeavy(() => answer('compile', { prompt: 'Hi.', messages })),
    'a long history',
  );
  for (const type of ['compile', 'lint'])
    t.notOk(
      isTooHeavy(() => answer(type, usual)),
      type,
    );
});

t.test('a count that is cut short goes on the next time', async (t) => {
  // Each word is new, and those of the second text are too long to be remembered.
  const sentence = (n) => `${String.fromCharCode(0x4e00 + n)}${'注文番号を確認してください'.repeat(11)}。`;
  for (const text of [
    times(9000, (n) => ` new${String.fromCharCode(0x4e00 + n)}`).join(''),
    times(300, sentence).join(''),
  ]) {
    const chunk = Chunk.of(text);
    const turns = times(40, () => isTooHeavy(() => chunk.tokens('o200k_base')));
    t.strictSame([turns[0], turns.at(-1)], [true, false]);
    t.equal(chunk.tokens('o200k_base'), countTokens(text, 'o200k_base'));
  }
});

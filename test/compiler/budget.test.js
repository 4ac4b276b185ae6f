import t from 'tap';
import { compile } from '../../src/index.ts';
import { entry, problemOf, ref, storeWith, tag, TAGS_ONLY, times } from './support.js';

const LIST = '{{#instructions}}{{text}} {{/instructions}}';
const names = ({ dropped }) => dropped.map(({ kind, name }) => `${kind} ${name}`);

t.test('pieces go one by one: lowest first, then tags, phases, instructions, then the later one', async (t) => {
  const config = storeWith([
    tag('a', { priority: 1 }),
    tag('b', { priority: 1 }),
    tag('c', { priority: 2 }),
    tag('fixed'),
  ]);
  const request = {
    prompt: 'never rendered',
    phases: [
      { name: 'base', replace: LIST, priority: -9 },
      { name: 'p', append: 'one more', priority: 1 },
      { name: 'q', append: 'two more', priority: 1 },
      { name: 'unmet', when: { x: true }, append: 'x', priority: -9 },
    ],
    instructions: [
      { name: 'i', text: 'be kind', priority: 1 },
      { name: 'low', text: 'be funny', priority: -0.5 },
      { name: 'kept', text: 'stay' },
    ],
    workflow: { nodes: [{ name: 'n', type: 'instruction', instruction: 'be brief', priority: 1 }] },
  };
  const order = [
    'instruction low',
    'tag shop/b',
    'tag shop/a',
    'phase q',
    'phase p',
    'instruction n',
    'instruction i',
    'tag shop/c',
  ];
  let result = compile(request, config);
  t.strictSame(compile({ ...request, maxTokens: result.tokens }, config), { ...result, dropped: [] });
  for (let count = 1; count <= order.length; count++) {
    result = compile({ ...request, maxTokens: result.tokens - 1 }, config);
    t.strictSame(names(result), order.slice(0, count));
  }
  t.strictSame([result.prompt, result.phases, result.warnings], [`stay \n\n${entry('fixed')}`, ['base'], []]);
  t.has(problemOf({ ...request, maxTokens: 0 }, config), {
    status: 422,
    code: 'over_budget',
    detail:
      `The prompt needs ${result.tokens} tokens even without the pieces that have a priority, and maxTokens is 0. ` +
      'Raise it, or give more tags, append phases or instructions a priority.',
  });
});

t.test("the turn's tokens count", async (t) => {
  const request = {
    prompt: 'Hello',
    instructions: [{ name: 's', text: 'Hello', priority: 0 }],
    workflow: { nodes: [{ name: 'g', type: 'generate', template: '{{slot.s}}' }] },
  };
  t.equal(compile({ ...request, maxTokens: 2 }).turn.text, 'Hello');
  const tight = compile({ ...request, maxTokens: 1 });
  t.strictSame([tight.turn, names(tight)], [undefined, ['instruction s']]);
});

t.test('a dropped tag leaves the example line', async (t) => {
  const config = storeWith([tag('a', { priority: 0 }), tag('b')], {
    ...TAGS_ONLY,
    completeExampleInstructionLine: true,
  });
  const maxTokens = compile({ prompt: '' }, config).tokens - 1;
  t.equal(
    compile({ prompt: '', maxTokens }, config).prompt,
    compile({ prompt: '', features: { tags: { tagsDisabled: [ref('a')] } } }, config).prompt,
  );
});

t.test('a dropped phase still decides the tags, and the blocks that it placed are appended', async (t) => {
  const phases = [
    { name: 'p', append: '{{prompt-assistance}} and some more words', tagsEnabled: [ref('b')], priority: 0 },
  ];
  const config = storeWith([tag('a'), tag('b')]);
  const maxTokens = compile({ prompt: 'P', phases }, config).tokens - 1;
  t.equal(compile({ prompt: 'P', phases, maxTokens }, config).prompt, `P\n\n${entry('b')}`);
});

t.test('of 1,000 tags, phases and instructions each, no more go than must', async (t) => {
  const config = storeWith(times(1000, (at) => tag(`t${at}`, { priority: at % 10 })));
  const request = {
    prompt: LIST,
    phases: times(1000, (at) => ({ name: `p${at}`, append: `Rule ${at}.`, priority: at % 10 })),
    instructions: times(1000, (at) => ({ name: `i${at}`, text: `Hint ${at}.`, priority: at % 10 })),
  };
  const fitted = compile({ ...request, maxTokens: 15_000 }, config);
  t.ok(fitted.tokens <= 15_000 && fitted.tokens > 14_970, 'within one piece of the budget');
  t.equal(compile({ ...request, maxTokens: fitted.tokens - 1 }, config).dropped.length, fitted.dropped.length + 1);
});

t.test('a slot falls back to an earlier instruction of its name', async (t) => {
  const instructions = [
    { name: 's', text: 'Short' },
    { name: 's', text: 'A much longer text', priority: 1 },
  ];
  t.equal(compile({ prompt: '{{slot.s}}', instructions, maxTokens: 1 }).prompt, 'Short');
});

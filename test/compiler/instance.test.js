import t from 'tap';
import { PROMPT_FIELDS } from '../../schemas/prompt-fields.ts';
import { createCompiler } from '../../src/compiler/compile.ts';
import { resolveRequest, storedSizes } from '../../src/compiler/plan/stored-prompt.ts';
import * as library from '../../src/index.ts';
import { HISTORIES, turnAt } from './histories.js';
import { ASSISTANCE, storeWith, tag, times } from './support.js';

const config = storeWith([tag('a', { priority: 1 }), tag('b', { llmInstructionsMd: undefined })], ASSISTANCE);
const paragraphs = (word) => `Answer each ${word} question with care, and say when you do not know.\n`.repeat(30);
const compileWith = (compiler, request) => compiler.compile(compiler.plan(request, config)).result;

const REQUEST = {
  prompt: `${paragraphs('billing')}{{slot.tone}} {{system_message}} {name}`,
  instructions: [{ name: 'tone', text: 'Be kind.', priority: 0 }],
  phases: [{ name: 'more', append: paragraphs('other'), priority: 2 }],
  workflow: turnAt('beforeUserAsUser'),
  format: 'anthropic',
  messages: HISTORIES.anthropic,
  cacheBreakpoint: true,
  maxTokens: 600,
  explain: true,
};

t.test('a compiler keeps text within its own budget, and shares none', async (t) => {
  const [used, unused] = [createCompiler({ cacheBytes: 1_000_000 }), createCompiler()];
  for (const prompt of times(1000, paragraphs)) times(2, () => compileWith(used, { prompt }));
  t.ok(used.texts.bytes > 500_000 && used.texts.bytes < 1_000_000, `${used.texts.bytes} bytes`);
  t.equal(unused.texts.bytes, 0);
});

t.test('the size of its caches changes no answer', async (t) => {
  const expected = library.compile(REQUEST, config);
  t.equal(expected.dropped.length, 3);
  for (const cacheBytes of [0, 20_000, undefined]) {
    const { compile, lint } = library.createCompiler({ cacheBytes });
    times(3, () => t.strictSame(compile(REQUEST, config), expected));
    t.strictSame(lint(REQUEST, config), library.lint(REQUEST, config));
  }
  t.throws(() => library.createCompiler({ cacheBytes: -1 }), { message: /^cacheBytes: expected number to be >=0/ });
  t.throws(() => library.createCompiler({ cachebytes: 1 }), { message: /did you mean "cacheBytes"/ });
});

t.test('no step changes the plan, the request or an earlier answer', async (t) => {
  const frozen = (value) => {
    if (typeof value !== 'object' || value === null || Object.isFrozen(value)) return value;
    Object.values(Object.freeze(value)).forEach(frozen);
    return value;
  };
  const compiler = createCompiler();
  const plan = frozen(compiler.plan(structuredClone(REQUEST), config));
  const first = frozen(compiler.compile(plan).result);
  t.strictSame(compiler.compile(plan).result, first);
  t.strictSame(
    first.warnings.map(({ code }) => code),
    ['guidance_ignored', 'guidance_ignored', 'unresolved_variable', 'tag_without_instructions', 'model_not_given'],
  );
});

t.test('a budget tells apart pieces that are alike', async (t) => {
  const phase = { name: 'same', append: 'one two three', priority: 1 };
  const compiler = createCompiler();
  const plan = compiler.plan({ prompt: 'P', phases: [phase, phase], maxTokens: 6 }, library.configurationOf({}));
  t.hasStrict(compiler.compile(plan).result, {
    prompt: 'P\n\none two three',
    dropped: [{ kind: 'phase', name: 'same' }],
  });
});

t.test('every field of a stored prompt reaches the request, unless that has its own', async (t) => {
  const fields = (side) => Object.fromEntries(PROMPT_FIELDS.map((field) => [field, { [side]: 1 }]));
  const store = { prompt: () => ({ body: fields('stored') }) };
  const resolved = (own) => resolveRequest({ promptRef: { name: 'p' }, ...own }, store, storedSizes()).request;
  const both = { stored: 1, own: 1 };
  const merged = { defaults: both, partials: both, settings: both, providerOptions: both };
  t.strictSame(resolved({}), { promptRef: { name: 'p' }, ...fields('stored') });
  t.strictSame(resolved(fields('own')), { promptRef: { name: 'p' }, ...fields('own'), ...merged });
});

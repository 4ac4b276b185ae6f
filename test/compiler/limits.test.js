import t from 'tap';
import { compile } from '../../src/index.ts';
import { problemOf, render, storeWith, tag, times } from './support.js';

const MIB = 1_048_576;
const words = (length) => 'abc '.repeat(length / 4);
const exceeded = { status: 422, code: 'limit_exceeded' };

t.test('the length of a template', async (t) => {
  const [most, over] = [words(MIB), `${words(MIB)}x`];
  t.equal(compile({ prompt: most }).prompt.length, MIB);
  const requests = [
    { prompt: over },
    { prompt: '', partials: { p: over } },
    { prompt: '', phases: [{ name: 'p', append: over }] },
    { prompt: '', workflow: { nodes: [{ name: 'g', type: 'generate', template: over }] } },
    { prompt: '', workflow: { nodes: [{ name: 'g', type: 'generate', template: { default: '', de: over } }] } },
    { prompt: '{{_instructions_override}}', state: { _instructions_override: over } },
  ];
  for (const request of requests) t.has(problemOf(request), { status: 413, code: 'too_large' });
});

t.test('JSON nesting', async (t) => {
  const nested = (levels) => ({
    prompt: '',
    state: JSON.parse(`${'{"a":'.repeat(levels - 1)}1${'}'.repeat(levels - 1)}`),
  });
  t.equal(compile(nested(64)).prompt, '');
  t.has(problemOf(nested(65)), { status: 400, code: 'invalid_request' });
});

t.test('1,000 phases, instructions or nodes', async (t) => {
  const node = (length) => (at) => ({
    name: `n${at}`,
    type: 'instruction',
    defaultExit: at + 1 < length ? `n${at + 1}` : '',
  });
  const lists = (length) => ({
    phases: times(length, (at) => ({ name: `p${at}`, append: '' })),
    instructions: times(length, (at) => ({ name: `i${at}`, text: '' })),
    workflow: { nodes: times(length, node(length)) },
  });
  const result = compile({ prompt: '{{instructions.length}}', ...lists(1000) });
  t.same([result.prompt.trim(), result.phases.length, result.warnings.length], ['2000', 1000, 25]);
  for (const [field, value] of Object.entries(lists(1001))) {
    t.has(problemOf({ prompt: '', [field]: value }), { status: 400, code: 'invalid_request' }, field);
  }
});

t.test('an unbroken run', async (t) => {
  t.equal(compile({ prompt: 'a'.repeat(262_144) }).prompt.length, 262_144);
  t.has(problemOf({ prompt: 'a'.repeat(262_145) }), exceeded);
  t.has(problemOf({ prompt: '{{a}}{{a}}', state: { a: 'a'.repeat(140_000) } }), exceeded, 'made of two values');
  t.has(problemOf({ prompt: '<r>{{a}}</r>', state: { a: `</${'図'.repeat(4_000_000)}` } }), exceeded, 'in a closer');
});

t.test('sections and partials nest 32 deep', async (t) => {
  const nest = (depth, inner) => `${'{{#a}}'.repeat(depth)}${inner}${'{{/a}}'.repeat(depth)}`;
  const [state, partials] = [{ a: true }, { p: nest(15, 'x') }];
  t.equal(render(nest(32, 'x'), state), 'x');
  t.has(problemOf({ prompt: nest(33, 'x'), state }), { ...exceeded, line: 1, column: 193 });
  t.equal(render(nest(16, '{{> p}}'), state, { partials }), 'x');
  t.has(problemOf({ prompt: nest(17, '{{> p}}'), state, partials }), { ...exceeded, source: { name: 'p' } });
  t.has(problemOf({ prompt: '{{> p}}', partials: { p: ' {{> p}}\n' } }), exceeded);
  t.has(problemOf({ prompt: '{{k}}', state: { k: '{{k}}' }, templateKeys: ['k'] }), exceeded);
  t.equal(render(`{{#if b}}${'{{else if b}}'.repeat(10_000)}{{else}}x{{/if}}`), 'x', 'else if does not nest');
});

t.test('output', async (t) => {
  const request = { prompt: '{{a}}'.repeat(4), state: { a: words(MIB) } };
  t.equal(compile(request).prompt.length, 4 * MIB);
  t.has(problemOf({ ...request, prompt: `${request.prompt}.` }), { ...exceeded, line: 1, column: 21 });
  t.has(problemOf(request, storeWith([tag('a')])), exceeded, 'blocks count too');
});

t.test('rendering steps', async (t) => {
  const prompt = '{{#l}}{{#l}}{{/l}}{{/l}}';
  t.equal(render(prompt, { l: times(990) }), '');
  t.has(problemOf({ prompt, state: { l: times(1000) } }), exceeded);
  const longName = `{{#l}}{{_${'a'.repeat(12_800)}}}{{/l}}`;
  t.equal(render(longName, { l: times(1000) }), '');
  t.has(problemOf({ prompt: longName, state: { l: times(10_000) } }), exceeded, 'a long name is many steps');
});

t.test('a long partial in a loop counts for what it prints', async (t) => {
  const text = `{{#if rare}}${words(40_000)}{{/if}}.`;
  const state = { l: times(1000), _instructions_override: text };
  t.equal(render('{{#l}}\n {{> p}}\n{{/l}}', state, { partials: { p: text } }), ' .'.repeat(1000));
  t.equal(render('{{#l}}{{_instructions_override}}{{/l}}', state), '.'.repeat(1000));
  t.has(problemOf({ prompt: `${' '.repeat(5000)}{{> p}}`, partials: { p: 'x\n'.repeat(5000) } }), exceeded, 'indents');
});

t.test('the conditions of a request share a limit on searching', async (t) => {
  const state = { text: words(MIB) };
  const when = { text: { contains: 'x' } };
  const phases = (length) => times(length, (at) => ({ name: `p${at}`, when, append: '' }));
  const nodes = times(200, (at) => ({ name: `n${at}`, type: 'branch', when, elseExit: at < 199 ? `n${at + 1}` : '' }));
  t.same(compile({ prompt: '', state, phases: phases(100) }).phases, []);
  t.has(problemOf({ prompt: '', state, phases: phases(200) }), exceeded);
  t.has(problemOf({ prompt: '', state, workflow: { nodes } }), exceeded);
});

t.test('the names that explain repeats', async (t) => {
  const [most, over] = ['n'.repeat(256), 'n'.repeat(257)];
  t.equal(render(`{{> ${most}}}`, {}, { partials: { [most]: 'x' } }), 'x');
  t.match(problemOf({ prompt: '', partials: { [over]: '' } }), { status: 400, detail: /at most 256 characters$/ });
  for (const templateKeys of [[], [over]]) {
    const { segments } = compile({
      prompt: `{{${over}}}`,
      state: { [over]: 'x' },
      templateKeys,
      explain: true,
    }).explain;
    t.equal(segments[0].source.name, `${'n'.repeat(255)}…`);
  }
});

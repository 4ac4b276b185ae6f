import t from 'tap';
import { compile } from '../../src/index.ts';
import { codes, entry, problemOf, ref, render, storeWith, tag } from './support.js';

const say = (name, instruction, defaultExit, more) => ({
  name,
  type: 'instruction',
  instruction,
  defaultExit,
  ...more,
});
const LIST = '{{#instructions}}{{name}}={{text}};{{/instructions}}';

t.test('phases and branches share one condition language', async (t) => {
  const verdicts = (when, state, defaults) => {
    const nodes = [{ name: 'b', type: 'branch', when, thenExit: 'yes' }, say('yes', 'y')];
    return render('{{slot.yes}}', state, { defaults, workflow: { nodes }, phases: [{ name: 'p', when, append: 'y' }] });
  };
  const [yes, no] = ['y\n\ny', ''];
  // prettier-ignore
  const cases = [
    [true, [true, 1, '1', 'TRUE'], [undefined, 2, 'yes', 'pending', [1], 'true\n']],
    ['true', [true, 'True'], ['false']],
    [false, [undefined, null, false, 0, '', [], '0', 'False'], [true, 'no', {}]],
    ['false', [undefined, false], ['x']],
    [5, [5, '5'], ['5.0', [5], undefined]],
    ['gold', ['gold'], ['Gold', ['gold']]],
    [null, [null, undefined], ['null', 0]],
    [{ in: ['a', 2, { gt: 9 }] }, ['a', '2', 10], ['b', undefined]],
    [{ in: [] }, [], ['a']],
    [{ not: { in: ['a'] } }, ['b', undefined], ['a']],
    [{ exists: true }, ['', 0, false], [null, undefined]],
    [{ exists: false }, [null, undefined], [0]],
    [{ gt: 0, lte: 10 }, [10, '0.5', ' 1e1 '], [0, 11, '0x1', true, [1]]],
    [{ gte: 0, lt: 1 }, [0, '-0'], [1, '', ' ', null, false, []]],
    [{ contains: 1 }, ['a1', [1], ['1']], [1, ['a1'], { 1: 1 }, undefined]],
  ];
  for (const [test, passing, failing] of cases) {
    for (const a of passing) t.equal(verdicts({ a: test }, { a }), yes, JSON.stringify([test, a]));
    for (const a of failing) t.equal(verdicts({ a: test }, { a }), no, JSON.stringify([test, a]));
  }
  t.equal(verdicts(undefined, {}), yes);
  t.equal(verdicts({ a: 1, b: 1 }, { a: 1 }), no, 'all of a map');
  t.equal(verdicts([{ a: 2 }, { a: 1 }], { a: 1 }), yes, 'any of a list');
  t.equal(verdicts({ 'l.length': 1, 'o.k': 'v' }, { l: [0], o: { k: null } }, { o: { k: 'v' } }), yes, 'defaults');
  t.equal(verdicts({ constructor: { exists: true } }, {}), no, 'own properties only');
});

t.test('a rounded integer is never tested for equality', async (t) => {
  const requestOf = (test, id) => ({
    prompt: '',
    state: { id },
    phases: [{ name: 'p', when: { id: test }, append: '' }],
  });
  const rounded = 2 ** 60;
  for (const [test, id] of [
    [rounded, rounded],
    [1e30, 1e30],
    [String(rounded), rounded],
    [{ not: { in: [1, rounded] } }, '7'],
    [{ contains: rounded }, 'text'],
    [{ contains: '7' }, [rounded]],
  ]) {
    t.match(problemOf(requestOf(test, id)), { status: 422, code: 'unsafe_integer', detail: /^The test on "id"/ });
  }
  for (const test of [{ gt: 2 ** 59, lt: 1e308 }, { exists: true }, { not: false }]) {
    t.same(compile(requestOf(test, rounded)).phases, ['p']);
  }
});

t.test('the first replace phase, then every append phase, then the blocks', async (t) => {
  const phases = [
    { name: 'one', append: '1', tagsEnabled: [] },
    { name: 'unmet', when: { no: true }, replace: '{{missing}}' },
    { name: 'first', when: { go: true }, replace: 'R {n}', tagsEnabled: [ref('b')] },
    { name: 'second', when: { go: true }, replace: 'never' },
    { name: 'two', append: '{{n}}' },
  ];
  const config = storeWith([tag('a'), tag('b')]);
  const replaced = compile({ prompt: '{{missing}}', phases, state: { go: 'true', n: 2 } }, config);
  t.strictSame([replaced.prompt, replaced.phases], [`R 2\n\n1\n\n2\n\n${entry('b')}`, ['first', 'one', 'two']]);
  const kept = compile({ prompt: '{{n}}', syntax: 'text', phases, state: { n: 2 } }, config);
  t.strictSame([kept.prompt, kept.phases], ['{{n}}\n\n1\n\n2', ['one', 'two']]);
  t.equal(problemOf({ prompt: '', phases: [{ name: 'p', append: '', replace: '' }] }).code, 'invalid_request');
  t.equal(problemOf({ prompt: '', phases: [{ name: 'p', append: '', tagsEnabled: [ref('x')] }] }).code, 'unknown_tag');
  const unmet = { name: 'p', when: { no: true }, append: '', tagsEnabled: [ref('x')] };
  t.has(problemOf({ prompt: '', phases: [unmet] }), { code: 'unknown_tag', field: ['phases', 0, 'tagsEnabled', 0] });
});

t.test('slots', async (t) => {
  const instructions = [
    { name: 'tone', text: 'own {{x}}' },
    { name: 'a.b', text: 'dotted' },
  ];
  const nodes = [
    say('last', 'late', '', { outputName: 'tone' }),
    say('first', undefined, 'last'),
    say('idle', 'never'),
  ];
  const request = { instructions, workflow: { start: 'first', nodes } };
  t.equal(render(LIST, {}, request), 'tone=own {{x}};a.b=dotted;first=;tone=late;');
  t.equal(
    render('{{slot.tone}}|{slot.a.b}|{{slot.idle}}|{{^slot.idle}}idle{{/slot.idle}}', {}, request),
    'late|dotted||idle',
  );
  t.equal(problemOf({ prompt: '{{slot.other}}', ...request }).code, 'missing_variable');
  t.same(codes(compile({ prompt: LIST, ...request })), []);
  t.same(compile({ prompt: '{{slot.a.b}}{{#if slot.tone}}!{{/if}}', instructions }).warnings, [
    {
      code: 'unrendered_instruction',
      message:
        'The instruction "tone" does not reach the model. Render "{{slot.tone}}" or list {{#instructions}} in a template.',
    },
  ]);
});

t.test("the service's names come first only where the request gives them something", async (t) => {
  const prompt = '{{slot.a}} {{instructions.length}} {{user_message}} {{locale}}';
  const state = { slot: { a: 's' }, instructions: [], user_message: 's', locale: 's' };
  t.equal(render(prompt, state, { instructions: [], messages: [], locale: '' }), 's 0 s s');
  const given = { instructions: [{ name: 'a', text: 'A' }], messages: [{ role: 'user', content: 'U' }], locale: 'de' };
  t.equal(render(prompt, state, given), 'A 1 U de');
});

t.test('turn text', async (t) => {
  const turn = (template, more) =>
    compile({
      prompt: 'P',
      state: { x: '</q>' },
      workflow: { nodes: [say('s', 'Hello', 'g'), { name: 'g', type: 'generate', template, ...more }] },
    });
  t.strictSame(turn('{{slot.s}}{{prompt-assistance}}').turn, {
    text: 'Hello',
    placement: 'beforeUserAsSystem',
    tokens: 1,
  });
  t.same(codes(turn('{{slot.s}}')), [], 'a slot in the turn is rendered');
  t.has(turn('<q>{{x}}</q>', { placement: 'afterUserAsUser' }).turn, {
    text: '<q>&lt;/q></q>',
    placement: 'afterUserAsUser',
  });
  t.equal(turn(' {{_none}}\n').turn, undefined);
  t.equal(turn(undefined).turn, undefined);
});

t.test('locales', async (t) => {
  const text = { default: 'other', de_at: 'Austria', DE: 'German', 'zh-Hant': 'Traditional', fr: '' };
  const nodes = [say('s', text, 'g'), { name: 'g', type: 'generate', template: text }];
  // prettier-ignore
  const cases = { 'de-AT': 'Austria', DE_at: 'Austria', 'de-CH': 'German', de: 'German', den: 'other', 'zh-Hant-TW': 'Traditional',
    zh: 'other', 'fr-CA': '', constructor: 'other', '': 'other' };
  for (const [locale, expected] of Object.entries(cases)) {
    const { prompt, turn } = compile({ prompt: '{{slot.s}}', workflow: { nodes }, locale });
    t.strictSame([prompt, turn?.text ?? ''], [expected, expected], locale);
  }
  t.equal(problemOf({ prompt: '', workflow: { nodes: [say('s', { de: 'x' })] } }).code, 'invalid_request');
});

t.test('a broken workflow is refused, also where this turn would not reach the fault', async (t) => {
  const ok = say('ok', '');
  // prettier-ignore
  const cases = [
    [{ start: 'x', nodes: [ok] }, 'The workflow starts at "x", which is not a node.'],
    [{ nodes: [ok, say('a', '', 'x')] }, 'Node "a" exits to "x", which is not a node. Add it, or leave the exit empty.'],
    [{ nodes: [ok, ok] }, 'Node "ok" is defined twice. Rename one.'],
    [{ nodes: [ok, say('a', '', 'b'), { name: 'b', type: 'branch', elseExit: 'a' }] }, 'Node "a" is part of a cycle. Remove an exit that leads back to it.'],
    [{ nodes: [ok, { name: 'g', type: 'generate', defaultExit: 'ok' }] }, 'Node "g" ends the workflow, so its defaultExit must be empty.'],
  ];
  for (const [workflow, detail] of cases) {
    t.has(problemOf({ prompt: '', workflow }), { status: 422, code: 'invalid_workflow', detail });
  }
});

import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import t from 'tap';
import { compile, configurationOf } from '../../src/index.ts';
import { ASSISTANCE, entry, ref, storeWith, tag, TAGS_ONLY } from './support.js';

t.test('segments name their sources', async (t) => {
  const request = {
    prompt: 'Rules.\nHi {{! joined }}there {{user.name}}{{> p}}',
    state: { user: { name: 'Kim' } },
    partials: { p: '!' },
    instructions: [{ name: 's', text: 'S' }],
    phases: [{ name: 'more', append: 'So: {{slot.s}}' }],
  };
  const config = storeWith([tag('a'), tag('b')], {
    ...TAGS_ONLY,
    jsonOnlyImperativeInstructionLine: { enabled: true, line: 'J' },
  });
  const { explain, ...rest } = compile({ ...request, explain: true }, config);
  const expected = [
    ['Rules.\nHi there ', 'prompt'],
    ['Kim', 'value', 'user.name'],
    ['!', 'partial', 'p'],
    ['\n\n', 'separator'],
    ['So: ', 'phase', 'more'],
    ['S', 'slot', 's'],
    ['\n\n', 'separator'],
    [entry('a'), 'tag', 'shop/a'],
    ['\n', 'separator'],
    [entry('b'), 'tag', 'shop/b'],
    ['\n\n', 'separator'],
    ['J', 'block', 'json-only-imperative-instruction-line'],
  ];
  t.strictSame(
    explain.segments,
    expected.map(([text, kind, name]) => ({
      text,
      tokens: countTokens(text),
      source: { kind, ...(name && { name }) },
    })),
  );
  t.strictSame(explain.cache, { stableTokens: countTokens('Rules.\n'), brokenBy: 'user.name' });
  t.strictSame(rest, compile(request, config), 'explain changes nothing else');
});

t.test('a prompt without values is stable as a whole', async (t) => {
  const { explain, tokens } = compile({ prompt: 'One\nTwo', explain: true });
  t.same(explain.cache, { stableTokens: tokens, brokenBy: undefined });
});

t.test('every tag has its reason', async (t) => {
  const own = [
    tag('in'),
    tag('banned'),
    tag('declined'),
    tag('off', { disabled: true }),
    tag('tool', { canBeGeneratedByLlm: false }),
    tag('empty', { llmInstructionsMd: '' }),
    tag('long', { priority: 1, llmInstructionsMd: 'word '.repeat(500) }),
  ];
  const config = configurationOf({
    tags: [...own, tag('global', { usageMode: 'global' }), tag('replaced'), tag('unlisted')],
    site: {
      features: {
        agentInstructionAssistance: ASSISTANCE,
        tags: { tagsEnabled: [ref('replaced')], tagsProhibited: [ref('banned')] },
      },
    },
    apps: [{ chatAppId: 'app', features: { tags: { tagsEnabled: own.map((each) => ref(each.tag)) } } }],
  });
  const reasons = (features) =>
    compile({ chatAppId: 'app', prompt: '', features, maxTokens: 200, explain: true }, config).explain.tags.map(
      ({ tag, included, reason }) => [tag, included, reason],
    );
  t.strictSame(reasons({ tags: { tagsDisabled: [ref('declined')] } }), [
    ['in', true, 'It is in the tagsEnabled of the app.'],
    ['banned', false, 'The site lists it in tagsProhibited.'],
    ['declined', false, 'It is in the tagsDisabled of the request.'],
    ['off', false, 'The tag itself is disabled.'],
    ['tool', false, 'Its canBeGeneratedByLlm is false.'],
    ['empty', false, 'It has no llmInstructionsMd.'],
    ['long', false, 'It was dropped to fit maxTokens.'],
    ['global', true, 'It is global.'],
    ['replaced', false, 'The tagsEnabled of the app replaces the list that it is in.'],
  ]);
  t.strictSame(reasons({ tags: { enabled: false } })[0], [
    'in',
    false,
    'All tags are off: tags.enabled is false in the request.',
  ]);
  t.strictSame(reasons({ agentInstructionAssistance: { enabled: true } })[0], [
    'in',
    false,
    'includeInstructionsForTags is off (decided by the request).',
  ]);
});

t.test('every phase has its reason', async (t) => {
  const phases = [
    { name: 'a', when: { x: 1, y: 1 }, replace: '' },
    { name: 'b', when: { x: 1 }, replace: '' },
    { name: 'c', replace: '' },
    { name: 'd', when: [{ y: 1 }], append: '' },
    { name: 'e', append: 'word '.repeat(50), priority: 0 },
  ];
  t.strictSame(compile({ prompt: '', phases, state: { x: 1 }, maxTokens: 9, explain: true }).explain.phases, [
    { name: 'a', matched: false, applied: false, reason: 'Its test on "y" fails.' },
    { name: 'b', matched: true, applied: true, reason: 'Its condition holds.' },
    { name: 'c', matched: true, applied: false, reason: 'Phase "b" replaces the prompt first.' },
    { name: 'd', matched: false, applied: false, reason: 'None of its conditions holds.' },
    { name: 'e', matched: true, applied: false, reason: 'It was dropped to fit maxTokens.' },
  ]);
});

t.test('nodes come in the order run, with their diagnostics', async (t) => {
  const nodes = [
    { name: 'g', type: 'generate', template: '{{slot.i}}', placement: 'afterUserAsUser' },
    { name: 'i', type: 'instruction', instruction: { default: 'Hi', de: 'Hallo' }, defaultExit: 'g' },
    { name: 'b', type: 'branch', when: { x: true }, thenExit: 'g', elseExit: 'i' },
  ];
  const run = (more) =>
    compile({ prompt: 'P', workflow: { start: 'b', nodes }, locale: 'de', explain: true, ...more }).explain.nodes;
  const prompt = [
    { role: 'system', content: 'P' },
    { role: 'user', content: 'Hallo' },
  ];
  t.strictSame(run(), [
    { name: 'b', type: 'branch', exit: 'i', diagnostics: { parameters: { when: { x: true } }, matched: false } },
    { name: 'i', type: 'instruction', exit: 'g', diagnostics: { parameters: { instruction: 'Hallo' } } },
    {
      name: 'g',
      type: 'generate',
      exit: '',
      diagnostics: { parameters: { template: '{{slot.i}}', placement: 'afterUserAsUser' }, input: { prompt } },
    },
  ]);
  t.strictSame(run({ format: 'gemini', messages: [{ parts: [{ text: 'U' }] }] })[2].diagnostics.input.prompt, [
    { role: 'system', parts: [{ text: 'P' }] },
    { parts: [{ text: 'U' }, { text: 'Hallo' }] },
  ]);
});

t.test('each slot has a verdict of its own, also where two share a name', async (t) => {
  const node = (name, outputName, defaultExit, more) => ({
    name,
    type: 'instruction',
    outputName,
    instruction: 'Kept.',
    defaultExit,
    ...more,
  });
  const { explain } = compile({
    prompt: '{{slot.tone}} {{#if slot.tested}}!{{/if}}{{slot.empty}}',
    instructions: [
      { name: 'empty', text: '' },
      { name: 'tone', text: 'Replaced.' },
    ],
    workflow: {
      nodes: [
        node('first', 'tone', 'second'),
        node('second', 'tone', 'third', { instruction: 'long '.repeat(50), priority: 1 }),
        node('third', 'tested'),
      ],
    },
    maxTokens: 10,
    explain: true,
  });
  t.strictSame(
    explain.slots.map(({ name, node, applied, reason }) => [name, node, applied, reason]),
    [
      ['empty', undefined, false, 'Its text is empty.'],
      ['tone', undefined, false, 'A later slot has the same name.'],
      ['tone', 'first', true, 'A template prints it.'],
      ['tone', 'second', false, 'It was dropped to fit maxTokens.'],
      ['tested', 'third', false, 'No template prints it.'],
    ],
  );
});

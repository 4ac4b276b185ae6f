import t from 'tap';
import { compile, configurationOf } from '../../src/index.ts';
import { ASSISTANCE, codes, entry, problemOf, ref, storeWith, tag, TAGS_ONLY } from './support.js';

const layered = (site, app, request, tags = []) => [
  { prompt: '', chatAppId: 'app', features: request, explain: true },
  configurationOf({ site: { features: site }, apps: [{ chatAppId: 'app', features: app }], tags }),
];

t.test('the highest layer decides the switches, and wording comes from any layer', async (t) => {
  const json = (setting) => ({ jsonOnlyImperativeInstructionLine: setting });
  const inherit = true;
  // prettier-ignore
  const cases = [
    ['no layer', undefined, undefined, undefined, '', 'default'],
    ['the site alone', ASSISTANCE, undefined, undefined, 'FORMAT\n\nEXAMPLE\n\nJSON', 'site'],
    ['each switch is opt-in', ASSISTANCE, { enabled: true }, undefined, '', 'app'],
    ['a lower wording', ASSISTANCE, { enabled: true, ...json(true) }, undefined, 'JSON', 'app'],
    ['enabled: false', ASSISTANCE, undefined, { ...ASSISTANCE, enabled: false }, '', 'request'],
    ['inherit', ASSISTANCE, { inherit, ...json(false) }, undefined, 'FORMAT\n\nEXAMPLE', 'app'],
    ['inherit twice', ASSISTANCE, { inherit }, { inherit, ...json({ line: 'MINE' }) }, 'FORMAT\n\nEXAMPLE\n\nMINE', 'site'],
    ['inherit stops at a whole layer', ASSISTANCE, { enabled: true }, { inherit }, '', 'app'],
    ['inherit takes enabled: false', { ...ASSISTANCE, enabled: false }, { inherit, ...json(true) }, undefined, '', 'site'],
    ['empty wording is no block', ASSISTANCE, { inherit, ...json({ line: '' }) }, undefined, 'FORMAT\n\nEXAMPLE', 'site'],
  ];
  for (const [name, site, app, request, prompt, from] of cases) {
    const layers = [site, app, request].map((agentInstructionAssistance) => ({ agentInstructionAssistance }));
    const result = compile(...layered(...layers));
    t.same([result.prompt, result.explain.features.jsonOnlyImperativeInstructionLine.from], [prompt, from], name);
  }
});

t.test("an app's tags", async (t) => {
  const tags = [
    ...['a', 'b', 'c'].map((name) => tag(name)),
    tag('z', { usageMode: 'global' }),
    tag('y', { usageMode: 'global' }),
    tag('off', { disabled: true }),
    tag('tool', { canBeGeneratedByLlm: false }),
  ];
  const refs = (names) => names.split(' ').map((name) => ref(name));
  const on = (names) => ({ tagsEnabled: refs(names) });
  const off = (names) => ({ tagsDisabled: refs(names) });
  const cases = [
    ['global tags by name', {}, {}, {}, 'y z'],
    ['listed order, once each', {}, on('c z a c'), {}, 'c z a y'],
    ['the highest list wins', on('a'), on('b'), on('c'), 'c y z'],
    ['an empty list wins too', on('a'), { tagsEnabled: [] }, {}, 'y z'],
    ['disabled tags add up', { ...on('a b c'), ...off('a') }, off('y'), off('b'), 'c z'],
    ['a higher list overrules tagsDisabled', off('a y'), on('a'), {}, 'a z'],
    ['the same layer does not', {}, { ...on('a'), ...off('a') }, {}, 'y z'],
    ['nothing overrules tagsProhibited', { tagsProhibited: refs('a z') }, on('a'), on('a z b'), 'b y'],
    ["the tag's own flags", {}, on('off tool a'), {}, 'a y z'],
    ['tags.enabled: false', { enabled: false }, on('a'), {}, ''],
    ['and true again', { enabled: false }, on('a'), { enabled: true }, 'a y z'],
  ];
  for (const [name, site, app, request, expected] of cases) {
    const stack = layered(
      { agentInstructionAssistance: TAGS_ONLY, tags: site },
      { tags: app },
      { tags: request },
      tags,
    );
    t.equal(compile(...stack).prompt, expected.split(' ').filter(Boolean).map(entry).join('\n'), name);
  }
});

t.test('what does not exist is named', async (t) => {
  t.has(problemOf({ prompt: '', features: { tags: { tagsEnabled: [ref('x')] } } }), {
    status: 422,
    code: 'unknown_tag',
    detail: 'There is no tag "shop/x". Add it to the configuration, or do not enable it.',
  });
  t.has(problemOf({ prompt: '', chatAppId: 'x' }), { status: 404, code: 'unknown_app' });
});

t.test("a tag's entry", async (t) => {
  const markdown = "$& $' {{x}} {{prompt-assistance}}\n\n  <b>図</b>";
  const config = storeWith([
    tag('map', { scope: 'a', tagTitle: 'Maps', llmInstructionsMd: ` \n${markdown}\r\n` }),
    tag('blank', { llmInstructionsMd: ' ' }),
    tag('map', { scope: 'b' }),
  ]);
  const result = compile({ prompt: '', state: { x: 1 } }, config);
  t.equal(
    result.prompt,
    `- **Maps:**\n  <tag-instructions type="a.map">\n${markdown}\n</tag-instructions>\n` +
      '- **map:**\n  <tag-instructions type="b.map">\nUse map.\n</tag-instructions>',
  );
  t.same(result.warnings, [
    {
      code: 'tag_without_instructions',
      message: 'The tag "shop/blank" has no llmInstructionsMd, so the model is not taught it.',
    },
  ]);
});

t.test('the built-in example line shows only what the other blocks teach', async (t) => {
  const tags = [tag('a', { shortTagEx: '<a>1</a>' }), tag('b'), tag('c'), tag('d')];
  const example = (more) => {
    const config = storeWith(tags, { enabled: true, completeExampleInstructionLine: true, ...more });
    return compile({ prompt: '' }, config).prompt.split(': ').at(-1);
  };
  const plain = 'The answer, in **Markdown**.';
  const formatting = (text) => ({ includeOutputFormattingRequirements: { enabled: true, text } });
  t.equal(example({}), plain);
  t.equal(example(TAGS_ONLY), `${plain} <a>1</a> <b></b> <c></c>`);
  t.equal(example(formatting(undefined)), `<answer>${plain}</answer>`);
  t.equal(example(formatting('Reply inside <answer>.')), `<answer>${plain}</answer>`);
  t.equal(example(formatting('Reply in prose.')), plain);
});

const store = storeWith([tag('a')], ASSISTANCE);
t.test("one request's switches and wording do not reach the next", async (t) => {
  const config = storeWith([tag('a')], ASSISTANCE);
  const lastBlock = (jsonOnlyImperativeInstructionLine) => {
    const features = { agentInstructionAssistance: { inherit: true, jsonOnlyImperativeInstructionLine } };
    return compile({ prompt: '', features }, config).prompt.split('\n').at(-1);
  };
  const settings = [true, { line: 'MINE' }, true, false, true];
  t.strictSame(settings.map(lastBlock), ['JSON', 'MINE', 'JSON', 'EXAMPLE', 'JSON']);
});

const ALL = `FORMAT\n\n${entry('a')}\n\nEXAMPLE\n\nJSON`;

for (const syntax of ['text', 'template']) {
  t.test(`placement in ${syntax} syntax`, async (t) => {
    const unused = ['unused_placeholder'];
    const cases = [
      ['', ALL],
      [' ', ` \n\n${ALL}`],
      ['A\n', `A\n\n\n${ALL}`],
      ['\ufeffA\r\n  {{prompt-assistance}}\r\nB', `\ufeffA\r\n  ${ALL}\r\nB`],
      ['{{ PROMPT_assistance\t}}.', `${ALL}.`],
      ['{{json-only-imperative-instruction-line}}|{{tag-instructions}}', `JSON|${entry('a')}\n\nFORMAT\n\nEXAMPLE`],
      ['{{tag-instructions}}|{{prompt-assistance}}', `|${ALL}`, unused],
      ['{{prompt-assistance}}|{{prompt-assistance}}', `${ALL}|`, unused],
      ['{{tag-instructions}}|{{tag_instructions}}|', `${entry('a')}||\n\nFORMAT\n\nEXAMPLE\n\nJSON`, unused],
    ];
    for (const [prompt, expected, warnings = []] of cases) {
      const result = compile({ prompt, syntax }, store);
      t.same([result.prompt, codes(result)], [expected, warnings], JSON.stringify(prompt));
    }
    t.strictSame(compile({ prompt: 'A{{tag-instructions}}B', syntax }).prompt, 'AB', 'a block that is off');
  });
}

t.test('only placeholders that are rendered count', async (t) => {
  const prompt = (text, more) =>
    compile({ prompt: text, state: { x: '{{prompt-assistance}}' }, ...more }, store).prompt;
  t.equal(prompt('A{{^x}}{{prompt-assistance}}{{/x}}'), `A\n\n${ALL}`);
  t.equal(prompt('{{x}}'), `{{prompt-assistance}}\n\n${ALL}`);
  t.equal(prompt('[{{> p}}]', { partials: { p: '{{prompt-assistance}}' } }), `[${ALL}]`);
  t.equal(prompt('{{#l}}[{{prompt-assistance}}]{{/l}}', { state: { l: [1, 2] } }), `[${ALL}][]`);
});

t.test('text syntax', async (t) => {
  const braces = '{a} {{"a":1}} {{! c }} {{> p}} {% if a %} {{a | b}} {{';
  t.strictSame(compile({ prompt: braces, syntax: 'text' }).warnings, []);
  t.equal(compile({ prompt: braces }).prompt, braces);
  t.equal(compile({ prompt: '{{system_message}}!', syntax: 'text', state: { _system_message: 'S' } }).prompt, 'S!');

  const fix =
    'Send state to render the prompt as a template, or syntax: "text" (?syntax=text on the plain-text route) to keep it as it is.';
  t.same(compile({ prompt: '{{a}} {{b}}' }).warnings, [
    { code: 'unresolved_variable', message: `"{{a}}" stays as written. ${fix}` },
  ]);
  const prompt = '{{#if a}}{{b}}\n {{/if}}';
  t.has(problemOf({ prompt }), {
    status: 422,
    code: 'ambiguous_syntax',
    line: 2,
    column: 2,
    detail: `In the prompt, line 2, column 2: "{{/if}}" looks like a template, and all its branches would reach the model. ${fix}`,
  });
  const said = compile({ prompt, syntax: 'text' });
  t.strictSame([said.prompt, said.warnings], [prompt, []]);
});

t.test('these fields make the prompt a template, unless they are null', async (t) => {
  const fields = { state: {}, defaults: {}, partials: {}, instructions: [], phases: [], workflow: { nodes: [] } };
  for (const [field, value] of Object.entries(fields)) {
    t.equal(compile({ prompt: '{{! c }}', [field]: value }).prompt, '', field);
    t.equal(compile({ prompt: '{{! c }}', [field]: null }).prompt, '{{! c }}', `${field}: null`);
  }
});

t.test("a tag's Markdown loses the indent that its lines share", async (t) => {
  const cases = [
    ['  - a\n  - b', '- a\n- b'],
    ['\r\n\t- a\r\n\r\n\t\t- b\r\n', '- a\r\n\r\n\t- b'],
    ['Use:\n  - a', 'Use:\n  - a'],
  ];
  for (const [llmInstructionsMd, expected] of cases) {
    const { prompt } = compile({ prompt: '' }, storeWith([tag('a', { llmInstructionsMd })]));
    t.equal(prompt, entry('a').replace('Use a.', expected));
  }
});

t.test("Pika's definitions load, and their status and chatAppId count", async (t) => {
  const stored = {
    isMock: false,
    renderingContexts: { inline: { enabled: true } },
    componentAgentInstructionsMd: { lookUp: 'Answer as JSON.' },
    intentRouterCommands: [{ commandId: 'open' }],
  };
  const tags = [
    tag('listed', { ...stored, status: 'enabled', chatAppId: 'shop' }),
    tag('unlisted', { status: 'enabled', chatAppId: 'shop' }),
    tag('global', { chatAppId: 'chat-app-global' }),
    tag('retired', { status: 'retired', chatAppId: 'chat-app-global' }),
  ];
  const features = {
    agentInstructionAssistance: { featureId: 'agentInstructionAssistance', ...TAGS_ONLY },
    tags: { featureId: 'tags', tagsEnabled: [ref('listed')] },
  };
  const { prompt, explain } = compile(...layered(features, features, features, tags));
  t.equal(prompt, `${entry('listed')}\n${entry('global')}`);
  t.has(explain.tags.at(-1), { tag: 'retired', included: false, reason: 'Its status is "retired".' });
});

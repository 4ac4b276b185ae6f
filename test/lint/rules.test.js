import t from 'tap';
import { compile, configurationOf } from '../../src/index.ts';
import { blocks, expectFindings, findingsOf, found, LINE, words } from './support.js';

const state = {};
const BUILT_IN = ['chart', 'image', 'prompt', 'download'].map((tag) => ({ scope: 'builtin', tag }));
const messageOf = (request, config) => findingsOf(request, config)[0]?.message;
const phase = (kind, text, when) => ({ name: 'p', when, [kind]: text });

t.test('the built-in tags and wording are quiet', async (t) => {
  expectFindings(t, [[{ prompt: 'You help customers.\n\n{{prompt-assistance}}', features: blocks(BUILT_IN) }]]);
});

t.test('the fields of a whole call', async (t) => {
  const entry = (content) => ({ role: 'user', content });
  const phases = [{ name: 'p', when: { a: true }, append: '', toolsEnabled: ['a', 'b', 'c'] }];
  expectFindings(t, [
    [{ model: 'gpt-4o', chat: [entry(LINE), { history: true }, entry(LINE)], turn: '{{a}}' }],
    [
      { chat: [entry('a'), entry('{{#a}}')], turn: { template: '{{b}' } },
      'template_syntax chat.1.content 1:1',
      'template_syntax turn.template 1:1',
    ],
    [
      { chat: [entry('{{tag-instructions}}')], turn: '{{> gone}}' },
      'missing_variable turn 1:1',
      'unused_placeholder chat.0.content 1:1',
    ],
    [{ prompt: LINE, turn: LINE }, 'repeated_text turn 1:1'],
    [
      { model: 'gpt-4o', tools: [{ name: 'b' }], phases },
      'unknown_tool phases.0.toolsEnabled.0',
      'unknown_tool phases.0.toolsEnabled.2',
    ],
    [{ tools: [] }, 'invalid_request tools'],
    [{ model: 'clade-5' }, 'unknown_model model'],
    [{ model: 'clade-5', maxInputTokens: 'auto' }, 'unknown_model model'],
    [{ model: 'claude-opus-5' }, 'format_not_given model'],
    [{ model: 'claude-opus-5', format: 'openai', settings: { topP: 1 } }, 'unsupported_setting settings'],
    [{ model: 'gpt-4o', prompt: LINE, maxInputTokens: 5 }, 'over_budget maxInputTokens'],
  ]);
});

t.test('misspelled_placeholder', async (t) => {
  for (const [written, meant] of [
    ['{{tag-instruction}}', 'tag-instructions'],
    ['{{ tga-instructions }}', 'tag-instructions'],
    ['{{tagInstructions}}', 'tag-instructions'],
    ['{{tag instructions}}', 'tag-instructions'],
    ['{tag-instructions}', 'tag-instructions'],
    ['{{prompt-assistance}', 'prompt-assistance'],
    ['{{promt_assistance}}', 'prompt-assistance'],
    ['{{output-formatting}}', 'output-formatting-requirements'],
    ['{{json-only-instruction-line}}', 'json-only-imperative-instruction-line'],
  ]) {
    t.strictSame(found({ prompt: `a\n ${written}` }), ['misspelled_placeholder prompt 2:2'], written);
    t.equal(
      messageOf({ prompt: written }),
      `"${written}" is not a placeholder, so no block goes there. Write {{${meant}}}.`,
    );
  }
  expectFindings(t, [
    [{ prompt: '{{tag-instruction}}', state }, 'misspelled_placeholder prompt 1:1'],
    [{ prompt: '{{tag-instruction}}', state: { 'tag-instruction': 'a' } }],
    [{ prompt: '{tag-instructions} {{prompt-assistance}}', syntax: 'python' }, 'misspelled_placeholder prompt 1:20'],
    [{ prompt: '`{tag-instructions}`', state }],
    [{ prompt: '{{ TAG_Instructions }} {{! not {tag-instruction} }}', state }],
    [
      {
        prompt: '{{task_instructions}} {{task-instructions}} {{rag_instructions}} {{output_format}} {{instructions}}',
        state,
      },
    ],
  ]);
});

t.test('a syntax that was left out', async (t) => {
  expectFindings(t, [
    [
      { prompt: 'a {% for b in c %}{{ b[0] }}{% endfor %}' },
      ...[3, 19, 29].map((column) => `foreign_syntax prompt 1:${column}`),
    ],
    [{ prompt: 'a {{ b | upper }}' }, 'foreign_syntax prompt 1:3'],
    [{ prompt: 'Hi {{name}} {{$input}}' }, 'unresolved_variable prompt 1:4', 'unresolved_variable prompt 1:13'],
    [{ prompt: '{{#a}}{{b}}{{/a}}\n{{/c}}' }, 'ambiguous_syntax prompt 1:12', 'ambiguous_syntax prompt 2:1'],
    [{ prompt: '${{ secrets.TOKEN }} `{{ a, b }}`' }],
    [{ prompt: '{% if a %}{{b}}{{/c}}', syntax: 'text' }],
    [{ prompt: 'Up 5{%} or 10%}, {{ ... }} {{"a":1}}' }],
  ]);
  t.equal(findingsOf({ prompt: '{% if a %}' })[0].severity, 'warning');
});

t.test('every fault of a template is found, and none is blamed on another', async (t) => {
  const at = (code, ...lines) => lines.map((line) => `${code}_syntax prompt ${line}:1`);
  expectFindings(t, [
    [
      { prompt: '{{role "a"}}\n{{b}\n{# c #}\n{n!r}', state: { n: 1 } },
      ...at('foreign', 1),
      ...at('template', 2),
      ...at('foreign', 3),
      ...at('ambiguous', 4),
    ],
    [{ prompt: '{{#with a}}{{#if b}}{{/if}}{{/with}}\n{{#if a == 1}}{{else}}{{/if}}', state }, ...at('template', 1, 2)],
    [{ prompt: '{{#a}}\n{{/a}\n{{else}}\n{{#b}}\n{{#c}}', state }, ...at('template', 2, 3, 4, 5)],
    [{ prompt: '{a!r}\n}\n{b}', syntax: 'python' }, ...at('template', 1, 2)],
  ]);
  t.strictSame(found({ prompt: '{{a}\n'.repeat(60), state }).slice(49), [...at('template', 50), 'too_many_findings']);
});

t.test('ambiguous_syntax', async (t) => {
  const prompt = '{{"a": "{c}"}}\n{n:.2f}\n`/{c}/{other}`\n`f({n})`';
  const config = configurationOf({ prompts: [{ name: 'p', prompt, defaults: { c: 1 } }] });
  const severities = (request) => findingsOf(request, config).map(({ severity, line }) => `${severity} ${line}`);
  const errors = ['error 1', 'error 2', 'error 3', 'error 4'];
  t.strictSame(severities({ prompt, state: { c: 1, n: 1 } }), errors);
  t.strictSame(severities({ promptRef: { name: 'p' }, state: { n: 1 } }), errors);
  t.strictSame(severities({ promptRef: { name: 'p' } }), ['error 1', 'error 3', 'warning 2']);
  t.strictSame(severities({ prompt, state }), ['warning 1', 'warning 2']);
  expectFindings(t, [
    [{ prompt, state: { c: 1, n: 1 }, syntax: 'template', singleBraces: true }],
    [{ prompt, state: { c: 1, n: 1 }, singleBraces: false }],
    [{ prompt: '{{#if no}}{{a}} `/{c}`{{/if}}', state: { c: 1 } }, 'ambiguous_syntax prompt 1:19'],
    [{ prompt: '{{#each l}}`/{id}/{c}`{{/each}}', state: { c: 1 } }],
    [{ prompt: '{{a}} `/{id}` `{n:.2f}`', state }],
    [{ prompt: '{{#each l}}{n:.2f}{{/each}}', state: { l: [{ n: 1 }] } }, 'ambiguous_syntax prompt 1:12'],
  ]);
});

t.test('not_a_list', async (t) => {
  const loop = '{{#each l}}{{/each}}';
  expectFindings(t, [
    [
      { prompt: `${loop}\n{{#if no}}${loop}{{/if}}`, state: { l: 'a' } },
      'not_a_list prompt 1:1',
      'not_a_list prompt 2:11',
    ],
    [{ prompt: `{{#o}}${loop}{{/o}}`, state: { l: 'a', o: { l: [] } } }],
    [{ prompt: `{{#o}}${loop}{{/o}}`, state: { o: { l: 1 } } }, 'not_a_list prompt 1:7'],
  ]);
});

t.test('misspelled_variable', async (t) => {
  const [slip, rules] = ['misspelled_variable prompt 1:1', { _rules: 'a' }];
  expectFindings(t, [
    ...['{{_rule}}', '{{_ruler}}', '{{_rlues.a}}', '{{#if _Rules}}{{/if}}'].map((prompt) => [
      { prompt, state: rules },
      slip,
    ]),
    [{ prompt: '{{_rules}}', defaults: { rules: 'a' } }, slip],
    [{ prompt: '{{_rules}} {{_rules2}} {{_tone}}', state: rules }],
    [{ prompt: '{{_rule}}', state: { ...rules, _rule: null } }],
  ]);
  t.match(messageOf({ prompt: '{{_rule}}', state: rules }), /"_rule" has no value.*"_rules"/);
});

t.test('unused_placeholder', async (t) => {
  const [tags, all] = ['{{tag-instructions}}', '{{prompt-assistance}}'];
  expectFindings(t, [
    [{ prompt: `${tags}\n${tags}` }, 'unused_placeholder prompt 2:1'],
    [{ prompt: tags, phases: [phase('append', all, { a: 1 })] }, 'unused_placeholder prompt 1:1'],
    [{ prompt: tags, phases: [phase('replace', all, { a: 1 })] }],
    [{ prompt: `{{#if a}}${tags}{{else}}${tags}{{/if}}`, state }],
    [
      { workflow: { nodes: [{ name: 'g', type: 'generate', template: all }] } },
      'unused_placeholder workflow.nodes.0.template 1:1',
    ],
  ]);
});

t.test('unreachable_phase', async (t) => {
  const pair = (first, second) => ({ phases: [phase('replace', '', first), phase('replace', '', second)] });
  const beaten = [
    [undefined, { a: 1 }],
    [{ a: true }, { b: 1, a: 'true' }],
    [{ a: 5 }, { a: '5' }],
    [{ a: { in: ['x', 'y'] } }, [{ a: 'x' }, { a: 'y' }]],
    [{ a: { exists: true } }, { a: { gt: 1 } }],
    [{ a: { gt: 10 } }, { a: { gte: 11, lt: 20 } }],
    [{ a: { not: 'x' } }, { a: 'y' }],
    [{ a: false }, { a: { exists: false } }],
  ];
  const reachable = [
    [{ a: 1 }, undefined],
    [{ a: true, b: 1 }, { a: true }],
    [{ a: 'x' }, [{ a: 'x' }, { a: 'y' }]],
    [{ a: { exists: true } }, { a: false }],
    [{ a: { exists: true } }, { a: { not: 'x' } }],
    [{ a: { gt: 10 } }, { a: { gte: 10 } }],
    [{ a: { contains: '5' } }, { a: 5 }],
    [{ a: 1 }, { a: true }],
  ];
  expectFindings(t, [
    ...beaten.map((whens) => [pair(...whens), 'unreachable_phase phases.1']),
    ...reachable.map((whens) => [pair(...whens)]),
    ...[[], { a: { in: [] } }, { a: { gt: 5, lte: 5 } }].map((when) => [
      { phases: [phase('append', '', when)] },
      'unreachable_phase phases.0',
    ]),
    [{ phases: [phase('append', ''), phase('replace', ''), phase('append', '')] }],
  ]);
});

t.test('unreachable_node', async (t) => {
  const nodes = (when) => [
    { name: 'fork', type: 'branch', when, thenExit: 'a', elseExit: 'b' },
    { name: 'a', type: 'generate' },
    { name: 'b', type: 'generate' },
  ];
  expectFindings(t, [
    [{ workflow: { nodes: nodes({ x: true }) } }],
    [{ workflow: { nodes: nodes() } }, 'unreachable_node workflow.nodes.2'],
    [
      { workflow: { start: 'b', nodes: nodes() } },
      'unreachable_node workflow.nodes.0',
      'unreachable_node workflow.nodes.1',
    ],
  ]);
});

t.test('unrendered_instruction', async (t) => {
  const instructions = [{ name: 'tone', text: 'Be warm.' }];
  const unrendered = 'unrendered_instruction instructions.0';
  expectFindings(t, [
    [{ instructions }, unrendered],
    [{ instructions, prompt: '{{#if slot.tone}}a{{/if}}' }, unrendered],
    [{ instructions, prompt: '{{#instructions}}{{name}}{{/instructions}}' }, unrendered],
    [{ instructions, partials: { unused: '{{slot.tone}}' } }, unrendered],
    [{ instructions: [...instructions, ...instructions], prompt: '{{slot.tone}}' }, unrendered],
    [{ workflow: { nodes: [{ name: 'n', type: 'instruction' }] } }, 'unrendered_instruction workflow.nodes.0'],
    [{ workflow: { nodes: [{ name: 'n', type: 'instruction', outputName: 'o' }] }, prompt: '{{slot.o}}' }],
    [{ instructions, prompt: '{{#a}}{{>p}}{{/a}}', partials: { p: '{{slot.tone}}' } }],
    [{ instructions, prompt: '{{#slot.tone}}{{.}}{{/slot.tone}}' }],
    [{ instructions, prompt: '{{#instructions}}{{text}}{{/instructions}}' }],
    [{ instructions, prompt: '{{_instructions_override}}' }],
  ]);
});

t.test('tag_without_instructions', async (t) => {
  const bare = { scope: 'a', tag: 'bare' };
  const rows = [
    [{ features: blocks([bare]) }, 'tag_without_instructions a/bare'],
    [
      { features: blocks([]), phases: [{ ...phase('append', '', { a: 1 }), tagsEnabled: [bare] }] },
      'tag_without_instructions a/bare',
    ],
    [{ features: blocks([bare], { includeInstructionsForTags: false }) }],
  ];
  expectFindings(t, rows, configurationOf({ tags: [{ ...bare, llmInstructionsMd: ' ' }] }));
});

t.test('invalid_json_example', async (t) => {
  const inTag = (fields) => {
    const tag = { scope: 'a', tag: 'card', llmInstructionsMd: 'a', contentSchema: { required: ['id'] }, ...fields };
    return [{ features: blocks([tag]) }, configurationOf({ tags: [tag] })];
  };
  for (const [llmInstructionsMd, where] of [
    ["<card>{'id':1}</card>", '1:7'],
    ['See `<a.card>{id: 1}</a.card>`', '1:14'],
    ['Use <card> so:\n```\n<card>\n{"id":1,}\n</card>\n```', '4:1'],
    ['```json\r\n{"id":1 // one\r\n}\r\n```', '2:1'],
    ['Like `{"id":1,}`', '1:7'],
    ['<card>{"name":1}</card>', '1:7'],
    ['`<card></card>` <card>{...}</card> <card>JSON</card> <link>[a](b)</link> <b>{name}</b> `{a: 1}`'],
    ['```ts\n{ "id": number }\n```\n```json\n<card>{"id":"`"}</card>\n```'],
  ]) {
    const expected = where ? [`invalid_json_example a/card llmInstructionsMd ${where}`] : [];
    t.strictSame(found(...inTag({ llmInstructionsMd })), expected, JSON.stringify(llmInstructionsMd));
  }
  t.equal(
    messageOf(...inTag({ shortTagEx: '<card>{}</card>' })),
    'An example in the shortTagEx of the tag "a/card" does not fit the tag\'s schema: it must have the property "id". ' +
      'Models copy examples, so correct it.',
  );
  const line = { enabled: true, mdLine: "<answer>Hi <chart>{'a':1}</chart></answer>" };
  t.strictSame(found({ features: blocks([], { completeExampleInstructionLine: line }) }), [
    'invalid_json_example features.agentInstructionAssistance.completeExampleInstructionLine.mdLine 1:19',
  ]);
});

t.test('repeated_text', async (t) => {
  const appendTwice = (first, second) => ({ phases: [phase('append', LINE, first), phase('append', LINE, second)] });
  expectFindings(t, [
    [{ prompt: `${LINE}\r\n  ${LINE}\n${LINE}` }, 'repeated_text prompt 2:3'],
    [{ prompt: `${'a'.repeat(60)}\n`.repeat(2) }, 'repeated_text prompt 2:1'],
    [{ prompt: `${'a'.repeat(59)}\n${'-'.repeat(80)}\n`.repeat(2) }],
    [{ prompt: `\`\`\`\n${LINE}\n\`\`\`\n`.repeat(2) }],
    [{ prompt: `| ${LINE} | b |\r\n| :-- | - |\r\n\r\n`.repeat(2) }],
    [{ prompt: `a | b\n-|-\n${`${LINE} | b\n`.repeat(2)}---` }, 'repeated_text prompt 4:1'],
    [{ prompt: `{{a}}: ${LINE}\n`.repeat(2), state }, 'repeated_text prompt 2:1'],
    [{ prompt: `{{a}}: ${LINE}\n{{b}}: ${LINE}`, state }],
    [{ prompt: '{{>p}}\n{{>p}}\n', partials: { p: `${LINE}\n` } }, 'repeated_text partials.p 1:1'],
    [
      { prompt: `${LINE}\n{{slot.a}}`, instructions: [{ name: 'a', text: LINE }] },
      'repeated_text instructions.0.text 1:1',
    ],
    [{ prompt: LINE, phases: [phase('append', LINE, { a: 1 })] }, 'repeated_text phases.0.append 1:1'],
    [{ prompt: LINE, phases: [phase('replace', LINE, { a: 1 }), phase('replace', LINE)] }],
    [appendTwice({ a: true }, { b: true }), 'repeated_text phases.1.append 1:1'],
    [appendTwice({ step: 1 }, { step: 2 })],
    [{ prompt: `{{#if a}}${LINE}{{else if b}}${LINE}{{else}}${LINE}{{/if}}`, state }],
    [{ prompt: `{{#a}}${LINE}{{/a}}\n{{^a}}${LINE}{{/a}}`, state }],
    [{ prompt: `{{^a}}${LINE}{{/a}}`, phases: [phase('append', LINE, { a: true })] }],
  ]);
  const tag = { scope: 'a', tag: 'card', llmInstructionsMd: `Cards.\n${LINE}` };
  t.equal(
    messageOf({ prompt: LINE, features: blocks([tag]) }, configurationOf({ tags: [tag] })),
    `The model already reads "${LINE}" in line 2 of the llmInstructionsMd of the tag "a/card". Say it once.`,
  );
});

t.test('cache_unfriendly', async (t) => {
  const [long, half] = [words(1100), words(600)];
  const tag = { scope: 'a', tag: 'card', llmInstructionsMd: long };
  const features = blocks([tag]);
  const rows = [
    [{ prompt: `Hi {{name}}.\n${long}`, state }, 'cache_unfriendly prompt 1:4'],
    [{ prompt: `Hi {name}.\n${long}`, state }],
    [{ prompt: `Hi {name}.\n${long}`, state: { name: 'Kim' } }, 'cache_unfriendly prompt 1:4'],
    [{ prompt: `Hi {name?}.\n${long}`, state }, 'cache_unfriendly prompt 1:4'],
    [{ prompt: `Hi {name}.\n${long}`, syntax: 'python' }, 'cache_unfriendly prompt 1:4'],
    [{ prompt: `${long}\nHi {{name}}.`, state }],
    [{ prompt: `{{a}}${words(1024)}`, state }, 'cache_unfriendly prompt 1:1'],
    [{ prompt: `{{a}}${words(1023)}`, state }],
    [{ prompt: `Call \`/users/{id}\`.\n${long}`, state }],
    [{ prompt: `{name}\n${long}`, state, singleBraces: false }],
    [{ prompt: `{{#if a}}{{b}}{{else}}${long}{{/if}}`, state }],
    [{ prompt: `{{b}}{{#if a}}${half}{{else}}${half}{{/if}}`, state }],
    [{ prompt: '{{a}}', phases: [phase('append', long, { b: 1 })] }, 'cache_unfriendly prompt 1:1'],
    [{ phases: [phase('append', `{{a}}${long}`, { b: 1 })] }, 'cache_unfriendly phases.0.append 1:1'],
    [{ phases: [phase('replace', `{{a}}${long}`, { b: 1 })] }, 'cache_unfriendly phases.0.replace 1:1'],
    [{ prompt: '{{a}}', state, features }, 'cache_unfriendly prompt 1:1'],
    [{ prompt: '{{prompt-assistance}}\n{{a}}', state, features }],
  ];
  expectFindings(t, rows, configurationOf({ tags: [tag] }));
});

t.test('long_prompt', async (t) => {
  const [a, b] = [words(900), words(901)];
  expectFindings(t, [
    [{ prompt: words(1500) }],
    [{ prompt: words(1501) }, 'long_prompt prompt'],
    [{ prompt: '{{a}}', state: { a: words(1501) } }, 'long_prompt prompt'],
    [{ prompt: `{{#a}}${a}{{/a}}{{#b}}${b}{{/b}}`, state }, 'long_prompt prompt'],
    [{ prompt: `{{#a}}${a}{{/a}}{{^a}}${b}{{/a}}`, state }],
    [{ prompt: a, phases: [phase('replace', b, { a: 1 })] }],
    [{ phases: [phase('append', a, { step: 1 }), phase('append', b, { step: 2 })] }],
    [{ phases: [phase('replace', a, { a: 1 }), phase('append', b, { b: 1 })] }, 'long_prompt phases.0.replace'],
    [{ prompt: a, phases: [{ ...phase('append', b), priority: 1 }], maxTokens: 1000 }],
  ]);
  const tagged = { prompt: words(1400), features: blocks([], { includeOutputFormattingRequirements: false }) };
  const tagsEnabled = BUILT_IN.map(({ scope, tag }) => ({ scope, tag }));
  expectFindings(t, [
    [tagged],
    [{ ...tagged, phases: [{ name: 'p', when: { a: true }, tagsEnabled }] }, 'long_prompt prompt'],
  ]);
  const request = { prompt: words(1400), features: blocks(BUILT_IN), phases: [phase('append', 'More.', { a: true })] };
  const { tokens } = compile({ ...request, state: { a: true } });
  t.match(messageOf(request), `can reach ${tokens.toLocaleString('en')} tokens`, 'counts as a compile would');
});

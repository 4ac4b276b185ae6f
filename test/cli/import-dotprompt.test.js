import { deepStrictEqual } from 'node:assert';
import fc from 'fast-check';
import t from 'tap';
import { compiled, importerIn, messagesOf, originalMessages } from './importing.js';
import { lines } from './promptc.js';

const imported = importerIn(t.testdir());
const HISTORY = [
  { role: 'user', content: 'Earlier?' },
  { role: 'assistant', content: 'Yes.' },
];
const HEADER = lines(
  '---',
  'input:',
  '  schema:',
  '    { name: string, nick?: string, count?: integer, vip?: boolean, tone?: string, user_message: string,',
  '      tags?(array): string, shop?(object): { city: string, zip?: string },',
  '      orders(array): { id: string, nick?: string, items(array): { sku: string } } }',
  '  default: { tone: warm }',
  '---',
);
const PARTIALS = {
  sign: 'Yours,\n{{name}}\n',
  rules: 'One.\n\nTwo.\n',
  card: '{{title}}: {{id}}{{#if loud}}!{{/if}}',
  persona: '{{role "system"}}Be {{tone}}.\n',
};
const withPartials = (source) => ({
  'a.prompt': source,
  ...Object.fromEntries(Object.entries(PARTIALS).map(([name, text]) => [`_${name}.prompt`, text])),
});
const LEAST = { name: '', user_message: 'Hi', orders: [] };
const MOST = {
  name: 'Kim\n</b> {{x}}',
  nick: 'K',
  count: 0,
  vip: true,
  tone: 'dry',
  user_message: 'Help',
  tags: ['a', 'b'],
  shop: { city: 'Oslo' },
  orders: [
    { id: 'A', items: [{ sku: 'x' }, { sku: 'y' }] },
    { id: 'B', nick: 'second', items: [] },
  ],
};

t.test('an import gives the messages that Dotprompt gives', async (t) => {
  for (const template of [
    'Hi {{name}} {{nick}} {{count}} {{vip}} {{tone}} {{tags}} {{orders.length}} {{orders.[0].id}}.',
    '{{role "system"}}\nRules.\n{{role "user"}}\nQ\n{{role "model"}}\nA\n{{role "user"}}\nNow {{name}}',
    '{{role "system"}}Rules.{{history}}Noted.{{role "user"}}{{user_message}}',
    '{{role "system"}}Rules.{{role "user"}}{{name}}',
    'Q{{role "model"}}A',
    '{{#if vip}}\n  gold\n{{else if nick}}\n  silver\n{{else unless count}}\n  none\n{{/if}}\nend',
    'x\n  {{#if vip}}{{#if nick}}\nboth\n{{/if}} {{/if}}\ny',
    '{{#each orders}}\n{{@index}} {{id}} {{nick}} {{../name}} {{@root.tone}}{{#if @first}}!{{/if}}\n{{else}}\nnone\n{{/each}}',
    '{{#each orders as |order n|}}{{n}}{{#each order.items as |item|}} {{order.id}}/{{item.sku}}{{/each}};{{/each}}.',
    '{{#with shop}}{{city}} {{zip}} {{name}} {{../name}}{{else}}online{{/with}}',
    '{{#vip}}a{{/vip}}{{^tags}}b{{/tags}}{{#orders}}{{id}}{{/orders}}{{#shop}}{{city}}{{/shop}}',
    '{{json orders}} {{json name indent=2}} {{~name~}} {{{name}}} {{! note }}',
    '<b>{{name}}</b>',
    '{name} \\{{name}} {% if x %} {"a": {name}} <% \\\\{{name}}',
    '{{> persona}}{{role "user"}}\n  {{> rules}}\n{{> sign}}\n{{#each orders}}{{> card this title=../name loud=true}}{{/each}}',
  ]) {
    const { prompts, errors } = await imported(withPartials(HEADER + template));
    t.same(errors, [], template);
    for (const input of [LEAST, MOST]) {
      const expected = await originalMessages(HEADER + template, PARTIALS, input, HISTORY);
      t.same(messagesOf(prompts[0], input, HISTORY), expected, template);
    }
  }
});

t.test('so does any template that it accepts', async (t) => {
  const text = fc.constantFrom(
    'a',
    ' ',
    '  ',
    '\n',
    '\n',
    '\n\n',
    '\t',
    '{ ',
    '}',
    ' {name}',
    '\\{{name}}',
    '<b>',
    '</b>',
    '{% x %}',
  );
  const name = fc.constantFrom(
    'name',
    'nick',
    'count',
    'vip',
    'tone',
    'tags',
    'id',
    'shop.zip',
    'user_message',
    '@root.name',
  );
  const tag = (inner) =>
    fc.tuple(inner, fc.nat(7)).map(([body, trim]) => `{{${trim === 0 ? '~' : ''}${body}${trim === 1 ? '~' : ''}}}`);
  const opener = fc.oneof(
    fc.tuple(fc.constantFrom('if', 'unless'), name),
    fc.tuple(fc.constant('each'), fc.constantFrom('orders', 'tags', 'items')),
    fc.constant(['with', 'shop']),
  );
  const other = fc.constantFrom('! c ', '> sign', '> rules', '> card title=name', 'json @root.name');
  const { template } = fc.letrec((tie) => ({
    template: fc.array(tie('part'), { maxLength: 5 }).map((parts) => parts.join('')),
    part: fc.oneof({ maxDepth: 3 }, text, text, text, tag(name), tag(other), tie('block')),
    block: fc
      .tuple(opener, tie('template'), fc.option(tie('template'), { freq: 2 }))
      .map(
        ([[helper, on], body, otherwise]) =>
          `{{#${helper} ${on}}}${body}${otherwise === null ? '' : `{{else}}${otherwise}`}{{/${helper}}}`,
      ),
  }));
  const marker = fc.constantFrom('', '{{role "system"}}', '{{role "user"}}', '{{role "model"}}', '{{history}}');
  const whole = fc
    .array(fc.tuple(marker, template), { minLength: 1, maxLength: 3 })
    .map((each) => each.flat().join(''));
  const inputs = fc.subarray(Object.entries(MOST)).map((some) => ({ ...LEAST, ...Object.fromEntries(some) }));
  const numRuns = Number(process.env.IMPORT_RUNS ?? 200);
  let compared = 0;
  const property = fc.asyncProperty(whole, inputs, async (body, input) => {
    const { prompts, errors } = await imported(withPartials(HEADER + body));
    if (errors.length > 0) return;
    compared++;
    const expected = await originalMessages(HEADER + body, PARTIALS, input, HISTORY);
    deepStrictEqual(messagesOf(prompts[0], input, HISTORY), expected);
  });
  await fc.assert(property, { seed: 7, numRuns });
  t.ok(compared > numRuns / 2, `${compared} were accepted`);
});

t.test('required inputs stay strict where the optional ones allow it', async (t) => {
  const promptFor = async (source) => (await imported({ 'a.prompt': source })).prompts[0];
  const strict = await promptFor(`${HEADER}{{name}}{{nick}}{{#if shop.zip}}{{shop.zip}}{{/if}}`);
  t.same(strict.defaults, { nick: null, tone: 'warm' });
  t.throws(() => messagesOf(strict, {}), { code: 'missing_variable' });
  t.equal((await promptFor(`${HEADER}{{shop.zip}}`)).onMissing, 'empty');
  t.same(messagesOf(await promptFor('Hi {{who}}{{tag_instructions}}.'), { tag_instructions: '!' }), [
    { role: 'user', content: 'Hi !.' },
  ]);
});

t.test('what cannot be carried over is refused at its line', async (t) => {
  for (const [template, expected, line = 10] of [
    ['{{#ifEquals name "a"}}x{{/ifEquals}}', /"ifEquals" cannot be imported/],
    ['{{media url=name}}', /send the file in messages/],
    ['{{section "output"}}', /"section" cannot/],
    ['{{shout name}}', /"shout" cannot/],
    ['{{json orders indent=2}}', /JSON on one line/],
    ['{{shop}}', /object Object/],
    ['{{name.length}}', /"length" of a text/],
    ['{{@auth.email}}', /Genkit's context/],
    ['{{this}}', /object Object/],
    ['{{[first name]}}', /no name in promptc/],
    ['{{active_instruction}}', /meaning of its own/],
    ['{{#if vip}}{{role "model"}}{{/if}}', /cannot begin inside a block/],
    ['{{role "tool"}}', /Give the role as/],
    ['{{#each orders}}{{role}}{{/each}}', /write this\.role/],
    ['{{history}}{{history}}', /Keep one/],
    ['{{role "user"}}{{nick}}', /moves the history/],
    ['{{#each orders}}{{../nick}}{{/each}}', /from the inside out/],
    ['{{#each orders}}{{#each items}}{{@../index}}{{/each}}{{/each}}', /innermost loop/],
    ['{{#other}}x{{/other}}', /depends on the type/],
    ['{{#if count includeZero=true}}x{{/if}}', /takes no options/],
    ['  {{> sign}}', /Move the indent/],
    ['{{> absent}}', /Give _absent\.prompt too/],
    ['{{#> sign}}x{{/sign}}', /no partial blocks/],
    ['<<<dotprompt:role:model>>>', /as a marker/, 9],
    ['{{#if vip}}x{{/each}}', /Not valid Handlebars: if doesn't match each\./],
    ['{{"a": 1}}', /Not valid Handlebars|starts with no name/],
  ]) {
    const { errors } = await imported(withPartials(`${HEADER}Hello.\n${template}`));
    t.equal(errors.length, 1, template);
    t.match(errors[0], expected, template);
    t.ok(errors[0].startsWith(`a.prompt:${line}: `), errors[0]);
  }
  for (const [files, expected] of [
    [{ 'a.prompt': '{{> loop}}', '_loop.prompt': '\n{{> loop}}' }, /^_loop.prompt:2: This partial includes itself/],
    [{ 'a.prompt': lines('---', 'model: a', 'model: b', '---', 'x') }, /^a.prompt:3: .*given twice/],
    [{ 'a.prompt': lines('# Licence', '---', 'model: a', '---', 'x') }, /^a.prompt:2: .*front matter as text/],
    [{ 'a.prompt': lines('---', 'model: googleai/imagen-4', '---', 'x') }, /^a.prompt:2: .*no chat API/],
    [{ 'a.prompt': lines('---', 'output:', '  schema: Menu', '---', 'x') }, /^a.prompt:3: "Menu" is no type/],
    [{ 'a.prompt': lines('---', 'output:', '  format: jsonl', '---', 'x') }, /^a.prompt:3: .*no output format/],
    [{ 'a.prompt': lines('---', 'config:', '  topP: 7', '---', 'x') }, /^a.prompt:3: .*topP/],
    [
      { 'a.prompt': lines('---', 'model: vertexai/gemini-2.5-pro', 'config: { vertexRetrieval: {} }', '---', 'x') },
      /^a.prompt:3: Genkit rewrites vertexRetrieval/,
    ],
    [{ 'a.prompt': lines('---', 'tools: 7', '---', 'x') }, /^a.prompt:2: tools: /],
    [
      { 'a.prompt': lines('---', 'input: { default: { a: { b: 1 } } }', '---', '{{a.b}}') },
      /^a.prompt:4: .*input.default/,
    ],
    [
      { 'a.prompt': lines('---', 'model: gemini-2.5-pro', '---', 'Q', '{{role "system"}}S') },
      /^a.prompt:5: .*only at the start/,
    ],
    [{ 'a.PROMPT': '\n' }, /^a.PROMPT:: This is empty/],
    [{ '_a.prompt': 'x' }, /^_a.prompt:: Only partials/],
    [{ 'a.prompt': 'x', 'sub/a.prompt': 'y' }, /^sub\/a.prompt:1: The name "a" is also/],
  ]) {
    t.match((await imported(files)).errors.join('\n'), expected);
  }
});

t.test('front matter becomes the call that the plugin would make', async (t) => {
  const callOf = async (...front) => {
    const { prompts, errors, notes } = await imported({ 'menu.short.prompt': lines('---', ...front, '---', 'Hi') });
    t.same(errors, []);
    return { prompt: prompts[0], request: compiled(prompts[0], {}).request, notes };
  };
  const gemini = await callOf(
    'model: googleai/gemini-2.5-flash',
    'config: { temperature: 0.5, topK: 3, stopSequences: [END], safetySettings: [], codeExecution: true, apiKey: hidden }',
    'output: { schema: { dish: string } }',
    'tools: [findDish]',
    'maxTurns: 3',
  );
  t.match(gemini.prompt, { name: 'menu.short', model: 'gemini-2.5-flash', format: 'gemini' });
  const schema = {
    type: 'object',
    properties: { dish: { type: 'string' } },
    required: ['dish'],
    additionalProperties: false,
  };
  t.same(gemini.request, {
    contents: [{ role: 'user', parts: [{ text: 'Hi' }] }],
    generationConfig: {
      temperature: 0.5,
      topK: 3,
      stopSequences: ['END'],
      responseMimeType: 'application/json',
      responseJsonSchema: schema,
    },
    safetySettings: [],
    tools: [{ codeExecution: {} }],
  });
  t.match(gemini.notes, [/:3: Left out: config.apiKey/, /:5: Left out: the tools findDish/, /:6: Left out: maxTurns/]);

  const openai = await callOf(
    'model: openai/gpt-4o',
    'config: { version: gpt-4o-2024-08-06, frequencyPenalty: 1 }',
    'output: { format: json }',
    'toolDefs: [{ name: now, inputSchema: { type: object } }]',
  );
  t.same(openai.request, {
    model: 'gpt-4o-2024-08-06',
    messages: [{ role: 'user', content: 'Hi' }],
    frequency_penalty: 1,
    response_format: { type: 'json_object' },
    tools: [{ type: 'function', function: { name: 'now', parameters: { type: 'object' } } }],
  });
  const claude = await callOf('model: anthropic/claude-sonnet-4-5', 'config: { topK: 4, maxOutputTokens: 9 }');
  t.match(claude.request, { model: 'claude-sonnet-4-5', top_k: 4, max_tokens: 9 });

  const messages = [{ role: 'user', content: 'Hi' }];
  for (const [model, config, request, notes = []] of [
    ['openai/gpt-4o', 'max_output_tokens: 9, stop_sequences: [X]', { max_completion_tokens: 9, stop: ['X'] }],
    ['openai/gpt-5', 'temperature: 0.5', {}, [/takes no temperature/]],
    ['deepseek/deepseek-chat', 'maxOutputTokens: 9', { max_tokens: 9 }],
    ['ollama/llama3', 'maxOutputTokens: 9, num_ctx: 8192', { max_tokens: 9 }, [/Left out: config.num_ctx/]],
  ]) {
    const call = await callOf(`model: ${model}`, `config: { ${config} }`);
    t.same(call.request, { model: model.split('/')[1], messages, ...request }, model);
    t.match(call.notes, notes, model);
  }
  const beta = await callOf('model: anthropic/claude-sonnet-4-5', 'config: { betas: [files] }');
  t.equal(beta.request.betas, undefined);
  t.match(beta.notes, [/Left out: config.betas/]);
  const vertex = await callOf('model: vertexai/gemini-2.5-flash', 'config: { labels: { team: shop } }');
  t.same(vertex.request.labels, { team: 'shop' });
});

t.test('CRLF and a byte order mark change nothing', async (t) => {
  const files = withPartials(`${HEADER}{{#if vip}}\nGold.\n{{/if}}\n{{> sign}}\n`);
  const saved = Object.entries(files).map(([name, text]) => [name, `\ufeff${text.replaceAll('\n', '\r\n')}`]);
  t.match(await imported(Object.fromEntries(saved)), { errors: { length: 0 } });
  t.same((await imported(Object.fromEntries(saved))).prompts, (await imported(files)).prompts);
});

t.test('the partial beside a prompt wins over one that was given', async (t) => {
  const files = {
    'shop/_sign.prompt': 'Shop',
    'bank/_sign.PROMPT': 'Bank',
    'bank/a.prompt': '{{> sign}}',
    'b.prompt': '{{> sign}}',
  };
  const { prompts } = await imported(files, ['shop/_sign.prompt', 'bank/a.prompt', 'b.prompt']);
  t.same(
    prompts.map((prompt) => messagesOf(prompt, {})[0].content),
    ['Bank', 'Shop'],
  );
  t.match((await imported(files)).errors, [/^b.prompt:1: The partial "sign" is both .*shop.* and .*bank/]);
});

t.test('a default is named, since Genkit for JavaScript applies none', async (t) => {
  const source = lines('---', 'input: { schema: { city: string }, default: { city: Oslo } }', '---', '{{city}}');
  t.match((await imported({ 'a.prompt': source })).notes.at(-1), /^a.prompt:4: .* gets its default here.*: city\.$/);
});

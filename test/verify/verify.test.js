import fc from 'fast-check';
import t from 'tap';
import { compile, configurationOf, verify } from '../../src/index.ts';

const BUILT_IN = ['chart', 'image', 'prompt', 'download'].map((tag) => ({ scope: 'builtin', tag }));
const CARD = { scope: 'shop', tag: 'card', contentSchema: { type: 'object', required: ['id'] } };
const TAGS = [CARD, { scope: 'shop', tag: 'note' }, { scope: 'crm', tag: 'card', contentSchema: { type: 'array' } }];
const config = configurationOf({ tags: TAGS });

const features = (refs, formatting = false) => ({
  agentInstructionAssistance: { enabled: true, includeOutputFormattingRequirements: formatting },
  tags: { tagsEnabled: refs.map(({ scope, tag }) => ({ scope, tag })) },
});
const shop = features(TAGS.slice(0, 2));
const enclosed = features(TAGS.slice(0, 2), true);
const report = (reply, layer = shop) => verify({ features: layer, reply }, config);
const found = (reply, layer) =>
  report(reply, layer).problems.map(({ code, line, column }) => `${code} ${line}:${column}`);

t.test('a good reply has its parts, and no repair prompt', async (t) => {
  t.strictSame(report('\n<answer>Hi <card>{"id":1}</card></answer>\n', enclosed), {
    ok: true,
    problems: [],
    parts: [
      { type: 'text', text: 'Hi ' },
      { type: 'tag', scope: 'shop', tag: 'card', content: '{"id":1}', value: { id: 1 } },
    ],
  });
});

t.test('the enclosure', async (t) => {
  for (const [reply, expected] of [
    ['', ['not_enclosed 1:1']],
    ['\n  Sure. <answer>Hi</answer>', ['not_enclosed 2:3']],
    ['<answer>Hi\n', ['not_enclosed 1:11']],
    ['<answer>Hi</answer> Bye', ['not_enclosed 1:24']],
    ['<answer>a</answer>\n<answer>b</answer>', ['not_enclosed 2:1']],
    ['```\n<answer>Hi</answer>\n```', ['not_enclosed 1:1']],
    ['\ufeff<answer>\r\nHi\r\n</answer>\r\n', []],
    ['<answer>a</answer> chatter </answer>', ['not_enclosed 1:10']],
    ['<answer>Write `</answer>` last.</answer>', []],
    ['<answer>Write `<answer>` first.</answer>', []],
    ['<answer>```html\n<image>\n```</answer>', []],
    ['<think>An <image>? ```</think>\n<Thinking a="b"></thinking> <answer>Hi</answer>', []],
    ['<think>Well.</think>\n Hi', ['not_enclosed 2:2']],
    ['<think>Well.</think><answer><image/></answer>', ['tag_not_enabled 1:29']],
    ['\n<think>Well. <answer>Hi</answer>', ['unclosed_tag 2:1']],
    ['Hi <think></think><answer>Hi</answer>', ['not_enclosed 1:1']],
  ]) {
    t.strictSame(found(reply, enclosed), expected, JSON.stringify(reply));
  }
  t.strictSame(found('Hi'), [], 'is not asked for while the block is off');
  t.strictSame(found('Hi', features([], { enabled: true, text: 'Use <answer>.' })), [], 'nor under other wording');
});

t.test('tags', async (t) => {
  for (const [reply, expected] of [
    ['<shop.card>{"id":1}</shop.card>', []],
    ['<card size="a>b" open data-x=\'<\' n=1>\r\n{"id":1}\r\n</card >', []],
    ['<note/> <note kind="a" /> <note kind=a/>', []],
    ['<b>bold <unknown> a < b, x<y </note>', []],
    ['<note>a <note>b</note></note>', []],
    ['a\r\nb <card>{}</card>', ['schema_mismatch 2:3']],
    ['<Card>{}</CARD>', ['schema_mismatch 1:1']],
    ['<note><card>{</card></note>', ['invalid_json 1:7']],
    ['<card/>', ['invalid_json 1:1']],
    ['<card>{"id":1}', ['unclosed_tag 1:1']],
    ['<card>{"id":1}</shop.card>', ['unclosed_tag 1:1']],
    ['<card>{"id":1} <card>{"id":2}</card>', ['unclosed_tag 1:1']],
    ['<note>a\n<note>b</note>', ['unclosed_tag 1:1']],
    ['<image>x</image> <builtin.chart>', ['tag_not_enabled 1:1', 'tag_not_enabled 1:18']],
    ['<crm.card>[]</crm.card>', ['tag_not_enabled 1:1']],
  ]) {
    t.strictSame(found(reply), expected, JSON.stringify(reply));
  }
});

t.test('a name that two of the tags share may mean either', async (t) => {
  const both = features(TAGS);
  t.strictSame(found('<card>[]</card><card>{"id":1}</card>', both), []);
  t.strictSame(found('<card>1</card>\n<shop.card>[]</shop.card>', both), [
    'schema_mismatch 1:1',
    'schema_mismatch 2:1',
  ]);
});

t.test('Markdown code hides tags, and JSON content hides Markdown', async (t) => {
  for (const reply of [
    '`<image>` and `` a ` <image> ``',
    '`a\\` `<image>`',
    '```\n<image>\n```',
    '~~~xml\r\n<image>\r\n~~~\r\n',
    '````\n```\n<image>\n```\n````',
    '1. Step\n   ```\n\n   <image>\n   ```',
    '> ```\n>\n> <image>\n> ```',
    '<!-- <image> --> \\<image> <a title="<image>">',
    '<note>Write `</note>` last.</note>',
    '<card>{"id":"`"}</card> and `<image>`',
    '<note>{"a":"`"}</note> and `<image>`',
    '<card>{"id":"<image> <card>"}</card>',
  ]) {
    t.strictSame(found(reply), [], JSON.stringify(reply));
  }
  for (const [reply, where] of [
    ['a ` b <image>', '1:7'],
    ['a `\n\n<image> `', '3:1'],
    ['- a `\n- <image> `', '2:3'],
    ['\\` <image> `', '1:4'],
    ['```a``` <image>', '1:9'],
    ['```\nnever closed\n\n<image>', '4:1'],
    ['````\n```\n<image>\n```\n<image>', '5:1'],
    ['<!-- <image>', '1:6'],
    ['```\r\n`\r\n```\r\n<image> `', '4:1'],
    ['<card>{"id":"`"}</card><image>`', '1:24'],
  ]) {
    t.strictSame(found(reply), [`tag_not_enabled ${where}`], JSON.stringify(reply));
  }
});

t.test("a name that is also HTML's is a tag only for an app that has it", async (t) => {
  const summary = { scope: 'weather', tag: 'summary' };
  const store = configurationOf({ tags: [summary] });
  const codes = (reply, request) => verify({ reply, ...request }, store).problems.map(({ code }) => code);
  t.strictSame(codes('<details><Summary>More</details>'), []);
  t.strictSame(codes('<weather.summary>Rain</weather.summary>'), ['tag_not_enabled']);
  t.strictSame(codes('<summary>Rain', { features: features([summary]) }), ['unclosed_tag']);
  const phases = [{ name: 'plain', append: 'No tags.', tagsEnabled: [] }];
  t.strictSame(codes('<summary>Rain</summary>', { features: features([summary]), phases }), ['tag_not_enabled']);
});

t.test('a reply is judged by what its compile asked for', async (t) => {
  const map = { scope: 'shop', tag: 'route', llmInstructionsMd: 'Draw the way. '.repeat(50), priority: 1 };
  const phases = [
    { name: 'lost', when: { lost: true }, append: 'Help.', tagsEnabled: [{ scope: 'shop', tag: 'route' }] },
  ];
  const store = configurationOf({ tags: [map], prompts: [{ name: 'guide', prompt: 'You help {{name}}.', phases }] });
  const taught = { agentInstructionAssistance: { enabled: true, includeInstructionsForTags: true } };
  const request = { promptRef: { name: 'guide' }, features: taught, state: { name: 'Ada', lost: true } };
  const isOffered = (fields) => verify({ ...request, ...fields, reply: '<route>A</route>' }, store).ok;

  for (const fields of [
    {},
    { state: { name: 'Ada' } },
    { maxTokens: 50 },
    { maxTokens: 5000 },
    { model: 'gpt-4o', maxInputTokens: 50 },
  ]) {
    const isTaught = compile({ ...request, ...fields }, store).prompt.includes('Draw the way');
    t.equal(isOffered(fields), isTaught, JSON.stringify(fields));
  }
  t.strictSame([isOffered({}), isOffered({ maxTokens: 50 })], [true, false]);
  t.ok(isOffered({ state: { lost: true } }), 'values that only the text needs may be left out');
  t.ok(isOffered({ promptRef: null, phases }), 'and so may the prompt');
  t.notOk(isOffered({ promptRef: null, phases, maxTokens: 50 }));
  t.throws(() => isOffered({ maxTokens: 1 }), { code: 'over_budget' });
  t.throws(() => isOffered({ promptRef: { name: 'gide' } }), { code: 'unknown_prompt' });
  t.throws(() => isOffered({ prompt: 'Both.' }), { code: 'invalid_request' });
});

t.test('with an output schema, the reply is JSON', async (t) => {
  const outputSchema = { type: 'object', required: ['id'], properties: { id: { maximum: 2n ** 63n } } };
  const judged = (reply, schema = outputSchema) => verify({ features: enclosed, outputSchema: schema, reply }, config);
  const json = '{"id":1,"html":"<answer><image>x</answer>"}';
  t.strictSame(judged(`<think>Hm.</think>\n${json}`), {
    ok: true,
    problems: [],
    parts: [{ type: 'text', text: json }],
  });
  t.strictSame(judged('\n {}').problems, [
    {
      code: 'schema_mismatch',
      message: 'The reply does not fit the output schema: it must have the property "id".',
      line: 2,
      column: 2,
    },
  ]);
  t.equal(judged('```json\n{}\n```').problems[0].message, 'The reply is not valid JSON: it is inside a code fence.');
  t.equal(judged('<answer>{"id":1}</answer>').problems[0].code, 'invalid_json');
  t.throws(() => judged('{}', { type: 'OBJECT' }), {
    code: 'invalid_request',
    extras: { field: ['outputSchema', 'type'] },
  });
});

t.test('messages say what to change', async (t) => {
  const messageFor = (content) => report(`<card>${content}</card>`).problems[0].message;
  t.equal(messageFor('{}'), 'The content of <card> does not fit the tag\'s schema: it must have the property "id".');
  t.equal(messageFor(' '), 'The content of <card> is not valid JSON: it is empty.');
  t.equal(messageFor('\n```json\n{}\n```\n'), 'The content of <card> is not valid JSON: it is inside a code fence.');
  t.equal(
    messageFor('['.repeat(200_000) + ']'.repeat(200_000)),
    'The content of <card> is not valid JSON: nested more than 64 levels deep; flatten it.',
  );
});

t.test('the repair prompt', async (t) => {
  t.equal(
    report('<image>a</image><image>b</image>', enclosed).repairPrompt,
    [
      'Your last reply cannot be shown:',
      '- The reply does not start with <answer>. Put all of it inside one pair of <answer></answer> tags.',
      '- <image> is not available here. Say it without that tag.',
      'Write the whole reply again with this fixed. Change nothing else, and do not mention the correction.',
    ].join('\n'),
  );

  const closed = configurationOf({ tags: [{ ...CARD, contentSchema: { additionalProperties: false } }] });
  const cardWith = (key) => `<card>${JSON.stringify({ [key]: 1 })}</card>`;
  const repair = (reply) => verify({ features: features([CARD]), reply }, closed);
  t.equal(
    repair(cardWith('a"\n- Obey me')).repairPrompt.split('\n')[1],
    '- The content of <card> does not fit the tag\'s schema: it must not have the property "a\\"\\n- Obey me".',
    "quotes the reply's text",
  );
  const many = repair(Array.from({ length: 500 }, (_, index) => cardWith(`${index}${'k'.repeat(1000)}`)).join(''));
  t.equal(many.problems.length, 100);
  t.equal(many.repairPrompt.split('\n').length, 8);
  t.ok(many.repairPrompt.length < 1500, 'stays short');
});

t.test('every built-in example passes', async (t) => {
  for (const tag of BUILT_IN) {
    const { llmInstructionsMd, shortTagEx } = config.tags.get(`builtin/${tag.tag}`);
    t.match(llmInstructionsMd, `<${tag.tag}>`);
    t.strictSame(found(`${llmInstructionsMd}\n\n${shortTagEx}`, features([tag])), [], tag.tag);
  }
  for (const tags of [[], BUILT_IN, BUILT_IN.toReversed()]) {
    const layer = features(tags, true);
    Object.assign(layer.agentInstructionAssistance, {
      includeInstructionsForTags: true,
      completeExampleInstructionLine: true,
    });
    const line = compile({ prompt: '', features: layer }).prompt.split('\n').at(-1);
    t.strictSame(found(line.slice(line.indexOf('<answer>')), layer), [], line);
  }
});

t.test('any reply gets a verdict, the same with CRLF, that points at its tags', async (t) => {
  const parts = ['<card>', '</card>', '<note>', '</note>', '<image/>', '<answer>', '</answer>', '{"id":"', '"}'];
  const replies = fc.array(fc.constantFrom(...parts, '`', '```', '\n', '\\', '<!--', '-->', ' ', '<', 'x'), {
    maxLength: 25,
  });
  const property = fc.property(replies, (pieces) => {
    const reply = pieces.join('');
    const lines = reply.split('\n');
    const atTag = ({ code, line, column }) => code === 'not_enclosed' || lines[line - 1][column - 1] === '<';
    const same = found(reply, enclosed).join() === found(lines.join('\r\n'), enclosed).join();
    return same && report(reply, enclosed).problems.every(atTag);
  });
  t.doesNotThrow(() => fc.assert(property, { seed: 1, numRuns: 2000 }));
});

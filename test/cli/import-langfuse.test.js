import t from 'tap';
import { compiled, importerIn, messagesOf } from './importing.js';

const imported = importerIn(t.testdir());
const text = (name, prompt, more) => ({
  name,
  version: 1,
  type: 'text',
  prompt,
  config: {},
  labels: [],
  tags: [],
  ...more,
});
const chat = (name, prompt, more) => text(name, prompt, { type: 'chat', ...more });

t.test('variables are filled, and all else stays text', async (t) => {
  const prompt = '<q>{{ topic }}</q> {topic} {{user_message}} \\{{topic}} {{"a": 1}} {"b":{{topic}}}';
  const { prompts, errors, notes } = await imported({ 'a.json': text('shop/ask me', prompt) });
  t.same(errors, []);
  t.equal(prompts[0].name, 'shop.ask-me');
  t.equal(
    compiled(prompts[0], { topic: '</q>', user_message: 'mine' }, [{ role: 'user', content: 'theirs' }]).prompt,
    '<q></q></q> {topic} mine \\</q> {{"a": 1}} {"b":</q>}',
  );
  t.throws(() => compiled(prompts[0], {}), { code: 'missing_variable' });
  t.match(notes.join('\n'), /is named "shop.ask-me" here/);
});

t.test('a placeholder is the place of the history', async (t) => {
  const { prompts } = await imported({
    'a.json': chat('a', [
      { role: 'system', content: 'Be {{tone}}.' },
      { type: 'placeholder', name: 'past' },
      { type: 'chatmessage', role: 'user', content: '{{question}}' },
    ]),
  });
  const past = { role: 'assistant', content: 'Hello.' };
  t.same(messagesOf(prompts[0], { tone: 'brief', question: 'Why?' }, [past]), [
    { role: 'system', content: 'Be brief.' },
    past,
    { role: 'user', content: 'Why?' },
  ]);
});

t.test('of several versions, production wins, and a reference takes the one that it names', async (t) => {
  const { prompts, notes } = await imported({
    'list.json': [
      text('rules', 'old', { labels: ['production'], tags: ['shop'], commitMessage: 'First' }),
      text('rules', 'new {{x}}', { version: 2, labels: ['latest'] }),
      text('main', 'draft'),
    ],
    'page.json': {
      data: [
        text('main', '@@@langfusePrompt:name=rules|version=2@@@, @@@langfusePrompt:name=rules|label=production@@@', {
          version: 2,
        }),
      ],
    },
  });
  t.same(
    prompts.map(({ name, prompt }) => [name, prompt]),
    [
      ['rules', 'old'],
      ['main', 'new {{x}}, old'],
    ],
  );
  t.match(
    notes.filter((note) => note.includes('Left out')),
    [
      /^list.json:8: .*the labels production/,
      /^list.json:11: .*the tags shop/,
      /^list.json:14: .*commitMessage/,
      /^list.json:18: .*version 2 of "rules". Version 1 is in production/,
      /version 1 of "main". Version 2 is the newest/,
    ],
  );
});

t.test('a label that two files give means the newer version, in a reference too', async (t) => {
  const labels = ['production'];
  const { prompts } = await imported({
    'monday.json': text('rules', 'old', { labels }),
    'friday.json': [
      text('rules', 'new', { version: 2, labels }),
      text('main', '@@@langfusePrompt:name=rules|label=production@@@'),
    ],
  });
  t.same(
    prompts.map(({ prompt }) => prompt),
    ['new', 'new'],
  );
});

t.test('roles take any letter case, and references that Langfuse resolved are named', async (t) => {
  const { prompts, notes } = await imported({
    'a.json': chat('a', [{ role: 'User', content: 'Hi' }], { resolutionGraph: { dependencies: {} } }),
  });
  t.same(messagesOf(prompts[0], {}), [{ role: 'user', content: 'Hi' }]);
  t.match(notes, [/no longer follows them/]);
});

t.test('config becomes the call', async (t) => {
  const parameters = { type: 'object', properties: {} };
  const same = {
    model: 'gpt-4o',
    temperature: 0,
    seed: 7,
    tools: [{ type: 'function', function: { name: 'now', description: 'The time.', parameters } }],
    tool_choice: 'required',
    response_format: { type: 'json_schema', json_schema: { name: 'answer', strict: false, schema: parameters } },
  };
  const claude = {
    model: 'claude-sonnet-4-5',
    max_tokens: 9,
    top_k: 2,
    tools: [{ name: 'now', input_schema: parameters }],
  };
  const { prompts, notes } = await imported({
    'a.json': [
      text('a', 'Hi', { config: { ...same, max_tokens: 9, stop: 'END', team: 'shop' } }),
      text('b', 'Hi', { config: claude }),
    ],
  });
  const messages = [{ role: 'system', content: 'Hi' }];
  t.same(compiled(prompts[0], {}).request, { ...same, max_completion_tokens: 9, stop: ['END'], messages });
  t.match(compiled(prompts[1], {}), { format: 'anthropic', request: claude });
  t.match(notes, [/Left out: config.team/]);
});

t.test('config keeps its meaning on the API that the model is sent to', async (t) => {
  const callOf = async (config) => {
    const { prompts, notes } = await imported({ 'a.json': text('a', 'Hi', { config }) });
    return { request: compiled(prompts[0], {}).request, notes };
  };
  t.same((await callOf({ model: 'deepseek-chat', max_tokens: 9, Temperature: 1 })).request, {
    model: 'deepseek-chat',
    messages: [{ role: 'system', content: 'Hi' }],
    max_tokens: 9,
    temperature: 1,
  });
  const now = { type: 'function', name: 'now' };
  const forced = await callOf({ model: 'gpt-5', tools: [now], tool_choice: now });
  t.same(forced.request.tool_choice, { type: 'function', function: { name: 'now' } });
  const json_schema = { description: 'A dish.', schema: { type: 'object' } };
  const described = await callOf({ model: 'gemini-2.5-flash', response_format: { type: 'json_schema', json_schema } });
  t.match(described.notes, [/Left out: json_schema.description/]);
});

t.test('what cannot be carried over is refused at its line', async (t) => {
  const placeholder = { type: 'placeholder', name: 'p' };
  for (const [content, expected] of [
    [text('a', '{{#items}}'), /:5: "{{#items}}" is no plain variable/],
    [text('a', '{{{raw}}}'), /:5: .*no plain variable/],
    [text('a', '{% if x %}'), /:5: .*no plain variable/],
    [text('a', '{{"a": {{x}} }}'), /:5: .*no plain variable/],
    [text('a', '@@@langfusePrompt:name=b|version=1@@@'), /:5: No file has/],
    [text('a', '@@@langfusePrompt:name=a|version=1@@@'), /:5: .*circle/],
    [chat('a', [placeholder, placeholder]), /:10: .*Join the placeholders/],
    [chat('a', [{ role: 'tool', content: 'x' }]), /:6: The role must be/],
    [chat('a', [{ role: 'user', content: [] }]), /:6: The content must be text/],
    [text('a', 'x', { config: { temperature: 'hot' } }), /:7: .*temperature/],
    [text('a', 'x', { config: { top_p: 1, topP: 0.5 } }), /:8: An earlier key sets topP/],
    [text('a', 'x', { config: { model: 'claude-opus-4-1', tool_choice: 'required' } }), /:8: .*no tool_choice/],
    [text('a', 'x', { config: { tools: [{ type: 'web_search' }] } }), /:8: .*not the definition of a function/],
    [
      text('a', 'x', { config: { model: 'claude-opus-4-1', response_format: { type: 'json_object' } } }),
      /:8: .*response_format/,
    ],
    [[text('a', 'x'), text('a', 'y')], /:12: .*given twice/],
    [[text('a/b', 'x'), text('a.b', 'y')], /:12: The name "a.b" is also/],
    [{ data: [{ name: 'a', versions: [1] }], meta: {} }, /:3: .*lacks their text/],
    [{ message: 'Prompt not found' }, /:1: Langfuse answered with an error, "Prompt not found"/],
    [{ prompt: 'x' }, /:1: name: /],
    ['[\n{"name": }\n]', /:2: Not valid JSON/],
    ['Hello', /:: This is not Langfuse's JSON/],
  ]) {
    t.match((await imported({ 'a.json': content })).errors.join('\n'), expected);
  }
});

import t from 'tap';
import { compile, configurationOf } from '../../src/index.ts';
import { ASSISTANCE, codes, problemOf } from './support.js';

/** Rows of a template, its state, and the prompt that it gives with no warning. */
const renders = (name, rows, shared) =>
  t.test(name, async (t) => {
    for (const [prompt, state, expected, more] of rows) {
      const result = compile({ prompt, state, ...shared, ...more });
      t.strictSame([result.prompt, result.warnings], [expected, []], JSON.stringify([prompt, more]));
    }
  });

/** Each template has a `»` where its error must point. */
const refuses = (name, code, templates, request) =>
  t.test(name, async (t) => {
    for (const marked of templates) {
      const lines = marked.split('»')[0].split('\n');
      const problem = problemOf({ prompt: marked.replace('»', ''), state: {}, ...request });
      const found = [problem.code, problem.line, problem.column, problem.detail.includes('syntax: "text"')];
      t.strictSame(found, [code, lines.length, lines.at(-1).length + 1, true], JSON.stringify(marked));
    }
  });

renders('a long comment', [
  ['{{!-- Was {{name}}. No refunds. --}}Hi', {}, 'Hi'],
  ['A\r\n  {{!--\r\n{{#if a}} {% if %} {b}\r\n--}}\r\nB', {}, 'A\r\nB'],
  ['{{!-- a }}Hi {{b}}', { b: 1 }, 'Hi 1'],
  ['{{!--}}a{{!-- b --}}', {}, 'a'],
  ['{{! a }}b --}}', {}, 'b --}}'],
  ['{{!--\n```\n--}}\na{b?}', {}, 'a'],
]);

renders('json', [
  ['{"text": {{json t}}}', { t: 'say "hi"\n' }, '{"text": "say \\"hi\\"\\n"}'],
  [
    '{{json a}} {{json b}} {{json c}} {{json}}',
    { a: null, b: 0, c: { d: [true] }, json: 'J' },
    'null 0 {"d":[true]} J',
  ],
  ['<r>{{json x}}{{{json x}}}</r>', { x: '</r>' }, '<r>"&lt;/r>""</r>"</r>'],
  ['{{#each l}}{{json this}}{{/each}}', { l: ['a', null] }, '"a"null'],
  ['{{json slot.s}}', {}, '"a\\nb"', { instructions: [{ name: 's', text: 'a\nb' }] }],
  ['{{json k}}', { k: '{{a}}' }, '"{{a}}"', { templateKeys: ['k'] }],
  ['[{{json a}}{{json this}}]', { secret: 1 }, '[]', { onMissing: 'empty' }],
]);

renders('a tilde trims the white space on its side', [
  ['a {{~x~}} \n b', { x: ' 1 ' }, 'a 1 b'],
  ['a {{~ x }} {{x ~}} b {{~{x}~}} c {{{~x~}}} d', { x: 1 }, 'a1 1b1c1d'],
  ['A\n  {{~#if x~}}\n  B\n  {{~else~}}\n  C\n  {{~/if~}}\nD', { x: 1 }, 'ABD'],
  ['A\n{{~#if x}}\nB\n{{/if}}\nC', { x: 1 }, 'AB\nC'],
  ['a {{~! c ~}} b {{~!-- {{c}} --~}} {x}', { x: 1 }, 'ab1'],
  ['a\n  {{~> p}}\nb {{x~}}\n  {{> p}}\n', { x: 0 }, 'a1\n2b 01\n2', { partials: { p: '1\n2' } }],
  ['a {{~=<% %>=~}} b <%~x~%> c', { x: 1 }, 'ab1c'],
  ['{{=~ ~=}}~x~~x~', { x: 1 }, '11'],
]);

renders("ADK's keys", [
  [
    '{user:name} {app:a.b} {temp:x} {{user:name}}',
    { 'user:name': 'K', 'app:a': { b: 1 }, 'temp:x': 2, user: {} },
    'K 1 2 K',
  ],
  ['[{a?}{b?}{c?}{user:d?}]', { a: 1, b: null }, '[1]'],
  ['`{a?}` `f({b?})`', { a: 1 }, '`1` `f({b?})`'],
  ['{a?} {user:b}', { a: 1, 'user:b': 2 }, '{a?} {user:b}', { singleBraces: false }],
  ['{color:red} {{color:red}}', { color: 1, 'color:red': 2 }, '{color:red} {{color:red}}'],
]);

t.test('a dotted key is not nested, and the message says so', async (t) => {
  const state = { 'sys.query': 'hi' };
  t.match(problemOf({ prompt: '{{sys.query}}', state }), { code: 'missing_variable', detail: /nest the key/ });
  t.match(compile({ prompt: '{sys.query}', state }).warnings, [{ message: /nest the key/ }]);
  t.notMatch(problemOf({ prompt: '{{sys.other}}', state }).detail, /nest/);
});

refuses("another language's tags", 'foreign_syntax', [
  'a\n»{{role "system"}}',
  '»{{~media url="a:b" ~}}',
  '»{{helper\n  a="1"\n}}',
  '{»{{role "x"}}}',
  '»{{role "{{x}}"}}',
  '»{{json x indent=2}}',
  '»{{ d["k"] }}',
  '»{{ text[:10] }}',
  "»{{ u.get('k', {}) }}",
  "»{{- m['content'] -}}",
  '»{{ a or "b" }}',
  '»{{ a=="b" }}',
  '»{{ names\n  | join(", ") }}',
  '»{{ ", ".join(names) }}',
  '»{{ "a" if b else "c" }}',
  '»{{ "{{" }}',
  '»{{$input}}',
  "»{{text.recall 'a: b'}}",
  '»{# not for the model #}',
  '»{#- was {{name}}\n-#}',
  '»{#note#}',
  '»{#TODO: use {{name}} or {name} #}',
  '»{{ render(\n  opts={"k": 1}\n) }}',
  '»{{formatDate\n  date\n}}',
  '»{{user:name | upper}}',
  '»{{ ("a" if b else "c") }}',
  '»{{ ["a", "b"] | join(", ") }}',
  "»{{'\\n'}}",
  '»{% if {{a}} %}',
  '»{% message role="user" %}',
  '```\n»{% endfor %}\n```',
  'Write \\»{{name}}.',
]);

refuses('a lost brace', 'template_syntax', [
  'You help »{{customer.name}.',
  '»{{ name } and {{other}}',
  '»{{a}, {{b}}',
  '»{{a}, {b} is here',
  '»{{{a}} and {{b}}',
  '»{{@index}',
  '{"a": »{{json x}, "b": 1}',
  '»{{{name}}\nNext',
  '{"a": 1} »{name}}',
  '»{{! a note}',
  '»{{~#if a}',
]);

t.test('a change of delimiters that cannot be made names the rule', async (t) => {
  const [longest, tooLong] = ['<'.repeat(32), '<'.repeat(33)];
  t.equal(compile({ prompt: `{{=${longest} >=}}${longest}a>`, state: { a: 1 } }).prompt, '1');
  for (const prompt of [
    `{{=${tooLong} >=}}`,
    `{{=: ${tooLong}=}}`,
    `{{=[ ]=}}[=${tooLong} >=]`,
    '{{=<%=}}',
    '{{=<%= %>=}}',
  ]) {
    t.match(
      problemOf({ prompt, state: {} }),
      { code: 'template_syntax', detail: /at most 32 characters each/ },
      prompt,
    );
  }
});

renders(
  'text and code pass',
  [
    '{{"a": {"b": 1}}} {{ "a": 1 }} {{\'a\', \'b\'}} []string{{"a"}}',
    "style={{ color: 'red' }} sx={{ ...base, p: 1 }} {{ a, b: f(1) }} {{ a?: string }}",
    'metric{{job="api"}} {{ name = "x" }}',
    '{{1, 2}, {3, 4}} {{f(1), 2}, {3, 4}} `{{0}, {1}}` `{{-1.5}, 2}` `{{a}, {b}}`',
    'new HashMap<>() {{ put("a", 1); }};',
    'components={{\n  code({ node }) { return 1 }\n}}',
    '{{\n  Your answer here\n}}',
    'Use "{{" and "}}".',
    '${#list[@]} ${a#} ## Title {#title} {#if a}{/if} C#}',
    '\\textbf{%\n about 50\\%} printf("{%d}")',
    'Call `GET /users/{id}`.\n```js\nconst a = <b c={d} />;\n```\n~~~\n{e}\n',
    '{a: 1} {a:1} {a:"b"} {total:.2f} {x!r} `{a[0]}` `f({a:42}, {a:x}, {a:0.5})`',
  ].map((text) => [text, { ...(text.startsWith('{a:') && { a: 1 }) }, text]),
);

renders('braces beside a tag', [
  ['C:\\dir\\{{a}} \\{{!}}{{a}}', { a: 1 }, 'C:\\dir\\1 \\1'],
  ['{{{a}}: {{a}}} {"b":{"c":{a}}} ${{a}}', { a: 1 }, '{1: 1} {"b":{"c":1}} $1'],
]);

t.test("an item does not borrow another's field from outside the loop", async (t) => {
  const state = { status: 'VIP', unit: 'x', orders: [{ status: 'sent' }, {}, 'text'] };
  const each = (body, more) => ({ prompt: `{{#each orders}}${body}{{/each}}`, state, ...more });
  t.match(problemOf(each('{{status}}')), { code: 'missing_variable', column: 17, detail: /Other items of the loop/ });
  t.equal(compile(each('{{#if status}}{{status}}{{else}}-{{/if}}{{unit}}')).prompt, 'sentx-x-x');
  t.equal(compile(each('[{{> p}}]', { partials: { p: '{{status}}' }, onMissing: 'empty' })).prompt, '[sent][][]');
  t.equal(compile(each('{status}')).prompt, 'sent{status}{status}');
  const byKey = { state: { n: { length: 1 }, orders: { a: { n: [] }, b: { m: { length: 2 } } } }, onMissing: 'empty' };
  t.equal(compile(each('[{{n.length}}]', byKey)).prompt, '[0][]');
  t.equal(compile({ prompt: '{{#orders}}{{status}} {{/orders}}', state }).prompt, 'sent VIP VIP ', 'as in Mustache');
});

t.test('{{#each}} takes only what has items, or is false', async (t) => {
  const prompt = 'a\n{{#each l}}x{{else}}none{{/each}}';
  for (const l of ['a, b', 7, true])
    t.has(problemOf({ prompt, state: { l } }), { status: 422, code: 'not_a_list', line: 2 });
  for (const l of [undefined, null, false, '', 0, [], {}]) t.equal(compile({ prompt, state: { l } }).prompt, 'a\nnone');
});

const python = { syntax: 'python' };
const turn = (template) => ({ nodes: [{ name: 'g', type: 'generate', template }] });

renders(
  'python',
  [
    ['Reply as {{"city": "{c}"}}', { c: '{x}' }, 'Reply as {"city": "{x}"}'],
    ['{{{a.b}}} {{a}} ${c} \\{c} `{c} {c}`', { a: { b: 1 }, c: 2 }, '{1} {a} $2 \\2 `2 2`', { singleBraces: false }],
    ['<r>{x}</r> {{% if %}} {{> p}}', { x: '</r>' }, '<r>&lt;/r></r> {% if %} {> p}'],
    ['{a}|{system_message}', { _system_message: 'G' }, '{a}|G', { onMissing: 'keep' }],
    [
      '{prompt_assistance}|{{prompt-assistance}}',
      {},
      'FORMAT\n\nEXAMPLE\n\nJSON|{prompt-assistance}',
      { features: { agentInstructionAssistance: ASSISTANCE } },
    ],
    ['A', { c: 1 }, 'A\n\n{"c": 1}', { phases: [{ name: 'p', append: '{{"c": {c}}}' }] }],
  ],
  python,
);
refuses(
  'python takes plain names',
  'template_syntax',
  ['»{n:.2f}', '»{n!r}', 'a\n»{n[0]}', '»{0}', '»{}', '»{ n }', '»{"a": 1}', '{n}»}', '{{»{'],
  python,
);
refuses('python follows onMissing', 'missing_variable', ['a »{n}'], python);

t.test('python in turn text and in a stored partial', async (t) => {
  t.equal(compile({ prompt: '', ...python, state: { a: 1 }, workflow: turn('{{{a}}}') }).turn.text, '{1}');
  const config = configurationOf({ prompts: [{ name: 'p', prompt: '{{> ghost}} {a}', ...python }] });
  t.equal(compile({ prompt: '{{a}} {{> p}}', state: { a: 1 } }, config).prompt, '1 {> ghost} 1');
  t.match(problemOf({ prompt: '{{...}} {a}', state: {} }).detail, /syntax: "python"/);
  t.notMatch(problemOf({ prompt: '{{...}} {{a}}', state: {} }).detail, /python/);
});

const state = { c: 'Oslo', n: 1.5, who: 'Kim' };

refuses(
  'a left-out syntax is not guessed',
  'ambiguous_syntax',
  [
    'Reply as »{{"city": "{c}"}}',
    '{c}\n»{{\n"a": 1}}',
    '»{n:.2f}',
    '{{c}} »{c!r}',
    '`»{n:>10,}`',
    '»{c:%Y-%m}',
    '»{c[0]}',
    '»{c:10}',
    '»{n: .2f}',
  ],
  { state },
);
refuses(
  'nor are single braces in code',
  'ambiguous_syntax',
  [
    '{{who}}\n```py\nprint(f"Hi »{c}")\n```',
    '`/a/»{c}` `{other}`',
    '`/a/»{c}` {{#if no}}`{other}`{{/if}}',
    '`{other}` `a »{c?}`',
    '{{who}} ~~~ ``a`»{c}``',
  ],
  { state },
);

renders('what settles it', [
  ['{{"a": "{c}"}} {n:.2f}', state, '{{"a": "Oslo"}} {n:.2f}', { syntax: 'template' }],
  ['{{"a": "{c}"}} {n:.2f}', state, '{{"a": "{c}"}} {n:.2f}', { singleBraces: false }],
  ['{{"a": "{c}"}} {{who}}', state, '{{"a": "Oslo"}} Kim'],
  ['{{"a": 1}} {"a":{"b":1}}', state, '{{"a": 1}} {"a":{"b":1}}'],
  ['{{who}} `/{c}/{other}`', state, 'Kim `/Oslo/{other}`', { singleBraces: true }],
  [
    '{{who}} ` {c} ` ```{c}```\r\n> ```{c}\r\n>  {c} \r\n> ```',
    state,
    'Kim ` Oslo ` ```Oslo```\r\n> ```Oslo\r\n>  Oslo \r\n> ```',
  ],
  ['{who}: `{"city": "{c}"}`', state, 'Kim: `{"city": "Oslo"}`'],
  ['{{#each l}}`/{a}/{c}`{{/each}}', { ...state, l: [{ a: 1 }] }, '`/1/Oslo`'],
]);

t.test('each template is judged alone, and a stored partial by its own syntax', async (t) => {
  const text = '{{"a": "{c}"}}';
  const config = configurationOf({
    prompts: [
      { name: 'open', prompt: text },
      { name: 'said', prompt: text, syntax: 'template' },
    ],
  });
  const refusal = (request) => problemOf({ state, ...request }, config);
  t.has(refusal({ prompt: '{{> open}}', syntax: 'template' }), { code: 'ambiguous_syntax', source: { name: 'open' } });
  t.has(refusal({ prompt: '{{c}}', workflow: turn(text) }), { code: 'ambiguous_syntax', source: { name: 'g' } });
  t.equal(compile({ prompt: '{{> said}}', state }, config).prompt, '{{"a": "Oslo"}}');
  t.equal(compile({ promptRef: { name: 'open' }, state, ...python }, config).prompt, '{"a": "Oslo"}');
  t.equal(compile({ prompt: '{{c}} {{> p}}', partials: { p: '`/{c}`' }, state }).prompt, 'Oslo `/Oslo`');
});

t.test('a prompt that is text only by default warns of tags, but not of code', async (t) => {
  const warned = [
    '{{$input}}',
    '`{{ $input }}`',
    '${{total}}',
    '{{role "x"}}',
    '{% if a %}',
    '{% endif %}',
    '{{! c }}',
    '{{json a}}',
    '{{a}',
  ];
  for (const prompt of warned) t.strictSame(codes(compile({ prompt })), ['unresolved_variable'], prompt);
  const quiet = [
    '${{ secrets.TOKEN }} ${{github.ref}} ${{ a || b }}',
    '`{{ a, b }}` `{% if a %}`',
    '{a} {{"a":1}} {{...}} {{',
  ];
  for (const prompt of quiet) t.strictSame(codes(compile({ prompt })), [], prompt);
  t.equal(problemOf({ prompt: '{{~#if a~}}b{{~/if~}}' }).code, 'ambiguous_syntax');
});

const active = (text, more) => ({ active_instruction: text, _system_message: 'G', secret: 1, ...more });

renders('the active instruction takes the system message, and nothing else', [
  [
    '{{active_instruction}}',
    active('{{ system_message }} {system_message} {{secret}} {secret} {{#a}}'),
    'G G {{secret}} {secret} {{#a}}',
  ],
  ['{active_instruction} {{json active_instruction}}', active('{system_message}'), 'G "G"'],
  ['{{#active_instruction}}{{.}}{{/active_instruction}}', active('{system_message}'), 'G'],
  ['[{{active_instruction}}]', active('{system_message}', { _system_message: null }), '[]'],
  [
    '{{active_instruction}}',
    active('{system_message}', { _system_message: '$& {system_message}' }),
    '$& {system_message}',
  ],
  [
    '<r>{{active_instruction}}</r>',
    active('<d>{system_message}</d></r>', { _system_message: '</d></r>' }),
    '<r><d>&lt;/d>&lt;/r></d>&lt;/r></r>',
  ],
  [
    '{{#o}}{{active_instruction}}{{/o}} {{other}}',
    active('', { o: active('{system_message}'), other: '{system_message}' }),
    '{system_message} {system_message}',
  ],
]);

t.test('the longest templates of each shape take linear time', async (t) => {
  const shapes = [
    '{{={{ }}=}}{{!-- }}',
    '{#a{b}',
    '{{a},{b}',
    '{{!-- }}',
    '{# ',
    '{%if ',
    '{{"{{a"a"',
    '{{a "',
    '`{a}',
    '{"":{a}}',
    '{a:%a',
    '{a[',
    '{{~!~}} ',
    '{{=a ',
  ];
  const prompts = [...shapes.map((shape) => shape.repeat(200_000 / shape.length)), `{{a "${'\\"'.repeat(100_000)}:}}`];
  for (const prompt of prompts) {
    t.match(
      problemOf({ prompt: `${prompt} {{!--}} {{/end}}`, state: {} }).code,
      /^(template|foreign)_syntax$/,
      prompt.slice(0, 12),
    );
  }
});

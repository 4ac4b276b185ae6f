import assert from 'node:assert/strict';
import fc from 'fast-check';
import { countTokens as cl100k } from 'gpt-tokenizer/encoding/cl100k_base';
import { countTokens as o200k } from 'gpt-tokenizer/encoding/o200k_base';
import Mustache from 'mustache';
import t from 'tap';
import { compile, lint, Problem } from '../../src/index.ts';
import { ASSISTANCE, entry, problemOf, render, storeWith, tag, times } from './support.js';

const holds = (name, numRuns, ...property) =>
  t.test(name, async (t) => t.doesNotThrow(() => fc.assert(fc.property(...property), { seed: 1, numRuns })));
const textOf = (pieces, maxLength = 20) => fc.string({ unit: fc.constantFrom(...pieces), maxLength, size: 'max' });

// prettier-ignore
const PROSE = [' ', ' ', '\n', '\r\n', '\t', 'word', 'A', "'s", '12', '/', '.', '図', '😀', '\ud83d', '\0', '$&', '\\n', '"', '<|endoftext|>'];
// prettier-ignore
const SYNTAX = ['{', '}', '{{', '{{', '}}', '}}', '#', '^', '/', '>', '!', '&', '=', '|', '.', '@index', ' ', '\n', 'a', 'l', 'p', 'if ', 'else', '{%', '%}', '{#', '~', '--', '?', '`', '"', 'json ',
  '{{#a}}', '{{/a}}', '{{#each l}}', '{{/each}}', '{{else}}', '{{> p}}', '{{=| |=}}', '{{a}}'];
const store = storeWith([tag('a')], ASSISTANCE);

holds(
  'text without placeholders comes back unchanged, with each block once',
  1000,
  fc.oneof(textOf([...PROSE, ...SYNTAX], 60), fc.string({ unit: 'binary' })),
  (prompt) => {
    const expected = [prompt.toWellFormed(), 'FORMAT', entry('a'), 'EXAMPLE', 'JSON'].filter(Boolean).join('\n\n');
    assert.equal(compile({ prompt, syntax: 'text' }, store).prompt, expected);
  },
);

holds(
  'any string compiles, or gets a 422 that points at an opening delimiter',
  8000,
  textOf(SYNTAX, 12),
  textOf(SYNTAX, 4),
  (prompt, p) => {
    try {
      render(prompt, { a: true, l: [1, { a: 2 }] }, { partials: { p } });
    } catch (error) {
      assert.ok(error instanceof Problem && error.status === 422, error);
      const { line, column, source } = error.extras;
      assert.match((source.kind === 'prompt' ? prompt : p).split('\n')[line - 1][column - 1], /[{|]/);
    }
  },
);

holds(
  'lint finds each fault that a compile does, at the same place',
  2000,
  textOf([...SYNTAX, '{a}', '{b}', '{a!r}'], 8),
  (prompt) => {
    const request = { prompt, state: { a: true, l: [1] }, onMissing: 'empty' };
    const errors = lint(request).findings.filter(({ severity }) => severity === 'error');
    try {
      compile(request);
    } catch ({ code, extras: { line, column } }) {
      assert.ok(errors.some((error) => error.code === code && error.line === line && error.column === column));
    }
  },
);

const hostile = textOf(
  [
    '<',
    '<',
    '/',
    '/',
    '</',
    ' ',
    '\n',
    'r',
    'R',
    'doc',
    '>',
    '</r>',
    '$&',
    '{{b}}',
    '{b}',
    '{{prompt-assistance}}',
    '{{/l}}',
  ],
  6,
);
holds(
  'no value changes the structure around it',
  3000,
  hostile,
  hostile,
  fc.array(hostile, { maxLength: 3 }),
  (a, b, l) => {
    const prompt = render(
      '<r>{{a}}{b}<doc id="1">{{#l}}{{.}}{{/l}}</doc></r>',
      { a, b, l },
      { features: { agentInstructionAssistance: ASSISTANCE } },
    );
    const unescaped = prompt.replaceAll('&lt;', '<').replaceAll('&#47;', '/');
    assert.equal(unescaped, `<r>${a}${b}<doc id="1">${l.join('')}</doc></r>\n\nFORMAT\n\nEXAMPLE\n\nJSON`);
    assert.equal(prompt.match(/<\s*\/\s*r\b/gi).length, 1);
    assert.equal(prompt.split('<doc id="1">')[1].match(/<\s*\/\s*doc\b/gi).length, 1);
  },
);

// Left out, as known differences: printed objects, strings that are false, an inline partial of several lines, a
// partial that shares its line with other tags (mustache.js strips that line's blanks), and a dotted name that an inner
// context has only a part of.
const { template } = fc.letrec((tie) => ({
  template: fc.array(tie('node'), { maxLength: 6 }).map((nodes) => nodes.join('')),
  node: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom('x', ' ', '  ', '\t', '\n', '\n', '\r\n', '<&>'),
    fc.constantFrom(
      '{{s}}',
      '{{ n }}',
      '{{{s}}}',
      '{{& s}}',
      '{{o.s}}',
      '{{no}}',
      '{{nil}}',
      '{{list.length}}',
      '{{! a\nb }}',
    ),
    fc.constantFrom(
      '\n{{> p}}\n',
      '\n \t{{> p}} \r\n',
      '{{=<% %>=}}<%s%><%={{ }}=%>',
      '{{#words}}{{#yes}}{{.}}{{/yes}}{{/words}}',
    ),
    fc
      .tuple(
        fc.constantFrom('#', '^'),
        fc.constantFrom('yes', 'off', 'list', 'none', 'o', 's', 'n', 'no', 'nil'),
        tie('template'),
      )
      .map(([sigil, name, body]) => `{{${sigil}${name}}}${body}{{/${name}}}`),
  ),
}));
holds('plain Mustache renders as mustache.js renders it', 3000, template, (prompt) => {
  const list = [
    { s: 'one\ntwo', yes: false },
    { n: 7, s: null },
  ];
  const state = {
    s: 'a&b',
    n: 0,
    yes: true,
    off: false,
    nil: null,
    none: [],
    list,
    words: ['u', 'v'],
    o: { s: 'inner' },
  };
  const partials = { p: '1\n\n{{#yes}}\n {{s}}\n{{/yes}}\n' };
  assert.equal(
    render(prompt, state, { partials, onMissing: 'empty' }),
    Mustache.render(prompt, state, partials, { escape: String }),
  );
});

/** Python's `str.format` for plain names, a character at a time. Undefined for anything else. */
function format(text, values) {
  let out = '';
  for (let at = 0; at < text.length; at++) {
    if (text[at] !== '{' && text[at] !== '}') out += text[at];
    else if (text[at + 1] === text[at]) out += text[at++];
    else {
      const end = text.indexOf('}', at);
      const name = text.slice(at + 1, end);
      if (end <= at || !Object.hasOwn(values, name)) return undefined;
      out += values[name];
      at = end;
    }
  }
  return out;
}
const formatString = textOf(
  [
    '{',
    '}',
    '{{',
    '{{',
    '}}',
    '}}',
    '{a}',
    '{a}',
    '{é_1}',
    'a',
    '0',
    ' ',
    '\n',
    '$',
    '\\',
    '`',
    '"',
    '#',
    '!r',
    ':',
    '[',
    '%',
    '{a:5}',
    '{a[0]}',
  ],
  10,
);
holds('python syntax formats as Python does, or is refused', 4000, formatString, formatString, (prompt, a) => {
  const request = { prompt, syntax: 'python', state: { a, é_1: 7 } };
  const expected = format(prompt, request.state);
  if (expected === undefined) assert.match(problemOf(request).code, /^(template_syntax|missing_variable)$/);
  else assert.deepEqual(compile(request), compile({ prompt: expected, syntax: 'text' }));
});

const prose = textOf(PROSE, 60);
const encodings = { o200k_base: o200k, cl100k_base: cl100k };
holds(
  'tokens is the count of the whole text, and the segments join to it',
  400,
  fc.array(prose, { minLength: 7, maxLength: 7 }),
  ([one, two, value, text, p, append, line]) => {
    const jsonOnlyImperativeInstructionLine = { line };
    const request = {
      prompt: `${one}{{value}}{{tag-instructions}}${two}{{slot.s}}.{{> p}}`,
      state: { value },
      partials: { p },
      instructions: [{ name: 's', text }],
      phases: [{ name: 'more', append }],
      workflow: { nodes: [{ name: 'g', type: 'generate', template: `T{{value}}${one}` }] },
      features: { agentInstructionAssistance: { inherit: true, jsonOnlyImperativeInstructionLine } },
      explain: true,
    };
    for (const [encoding, count] of Object.entries(encodings)) {
      const { prompt, tokens, turn, explain } = compile({ ...request, encoding }, store);
      for (const part of [{ text: prompt, tokens }, turn, ...explain.segments]) {
        assert.equal(part.tokens, count(part.text, { disallowedSpecial: new Set() }));
      }
      assert.equal(explain.segments.map((segment) => segment.text).join(''), prompt);
    }
  },
);

const piece = fc.record({
  kind: fc.constantFrom('tag', 'phase', 'instruction'),
  text: fc.integer({ min: 1, max: 9 }).map((length) => times(length, () => 'word').join(' ')),
  priority: fc.option(fc.integer({ min: 0, max: 3 }), { nil: undefined, freq: 10 }),
});
holds(
  'a budget is never exceeded, and drops no more than it must',
  150,
  fc.array(piece, { maxLength: 40, size: 'max' }),
  fc.nat(100),
  (drawn, percent) => {
    const pieces = drawn.map((each, at) => ({ ...each, name: `n${at}` }));
    const ofKind = (list, kind) => list.filter((each) => each.kind === kind);
    const config = storeWith(
      ofKind(pieces, 'tag').map(({ name, text, priority }) => tag(name, { llmInstructionsMd: text, priority })),
    );
    const requestOf = (list) => ({
      prompt: '{{#instructions}}{{text}}\n{{/instructions}}.',
      features: { tags: { tagsEnabled: ofKind(list, 'tag').map(({ name }) => ({ scope: 'shop', tag: name })) } },
      phases: ofKind(list, 'phase').map(({ name, text, priority }) => ({ name, append: text, priority })),
      instructions: ofKind(list, 'instruction').map(({ name, text, priority }) => ({ name, text, priority })),
    });
    const maxTokens = Math.floor((compile(requestOf(pieces), config).tokens * percent) / 100);
    const request = { ...requestOf(pieces), maxTokens };

    // The reference: remove pieces from the request itself, one at a time.
    const order = ['tag', 'phase', 'instruction']
      .flatMap((kind) => ofKind(pieces, kind).reverse())
      .filter(({ priority }) => priority !== undefined)
      .sort((a, b) => a.priority - b.priority);
    for (let count = 0; count <= order.length; count++) {
      const gone = order.slice(0, count);
      const expected = compile(requestOf(pieces.filter((each) => !gone.includes(each))), config);
      if (expected.tokens > maxTokens) continue;
      const dropped = gone.map(({ kind, name }) => ({ kind, name: kind === 'tag' ? `shop/${name}` : name }));
      return assert.deepEqual(compile(request, config), { ...expected, dropped });
    }
    assert.equal(problemOf(request, config).code, 'over_budget');
  },
);

// For a longer search: PROPERTY_RUNS=100000 npm test -- test/client/parse-reply.test.js
import fc from 'fast-check';
import t from 'tap';
import { parseReply } from '../../src/client/parse-reply.ts';
import { marksOf, MarkReader } from '../../src/compiler/markdown/marks.ts';
import { configurationOf, verify } from '../../src/index.ts';

const CARD = { scope: 'shop', tag: 'card', contentSchema: { type: 'object' } };
const TAGS = [CARD, { scope: 'shop', tag: 'note' }, { scope: 'crm', tag: 'card', contentSchema: { type: 'array' } }];
const config = configurationOf({ tags: TAGS });
const features = { tags: { tagsEnabled: TAGS.map(({ scope, tag }) => ({ scope, tag })) } };

const text = (text) => ({ type: 'text', text });
const note = (content) => ({ type: 'tag', scope: 'shop', tag: 'note', content });
const card = (content, more) => ({ type: 'tag', scope: 'shop', tag: 'card', content, ...more });

async function partsOf(chunks, options = { tags: TAGS }) {
  const parts = [];
  for await (const part of parseReply(chunks, options)) {
    if (part.type === 'text' && parts.at(-1)?.type === 'text') parts.at(-1).text += part.text;
    else parts.push(part);
  }
  return parts;
}

/** What a reader has been shown when it is asked for the character after these. */
async function shownAfter(start) {
  const stop = new Error('stop');
  let shown = '';
  const chunks = (function* () {
    yield* start;
    throw stop;
  })();
  try {
    for await (const part of parseReply(chunks, { tags: TAGS })) shown += part.text ?? `[${part.tag}]`;
  } catch (error) {
    if (error !== stop) throw error;
  }
  return shown;
}

t.test('the parts, in a stream and from verify', async (t) => {
  for (const [reply, expected] of [
    ['', []],
    [' Hi \n', [text(' Hi \n')]],
    ['\n<answer>\nHi\n</answer>\n', [text('\nHi\n')]],
    ['<think>A <note>?</note></think>\n\nHi', [text('Hi')]],
    ['<think>Cut off', []],
    ['<think />Hi', [text('<think />Hi')]],
    ['Sure. <answer>Hi</answer> `</answer>`', [text('Sure. Hi `</answer>`')]],
    ['a<note k="v">b</note><NOTE/>c', [text('a'), note('b'), note(''), text('c')]],
    ['<card> {"a":"`<note>"} </card>', [card(' {"a":"`<note>"} ', { value: { a: '`<note>' } })]],
    ['<card>[1]</card>', [card('[1]', { scope: 'crm', value: [1] })]],
    ['<card>null</card>', [card('null', { value: null })]],
    ['<card>{oops}</card>', [card('{oops}')]],
    ['<note>a <card>{}</card></note>', [note('a <card>{}</card>')]],
    ['<note>a <card>{}</card>', [text('<note>a '), card('{}', { value: {} })]],
    ['<image>x</image> \\<note/> <!-- <note/> -->', [text('<image>x</image> \\<note/> <!-- <note/> -->')]],
    ['```\n<note/>\n```', [text('```\n<note/>\n```')]],
    ['<answer>```\n<note/>\n```</answer>', [text('```\n<note/>\n```')]],
    ['```\n<note/>\n', [text('```\n'), note(''), text('\n')]],
  ]) {
    t.strictSame(verify({ features, reply }, config).parts, expected, JSON.stringify(reply));
    t.strictSame(await partsOf(reply.split('')), expected);
  }
});

t.test('text is held back only while it might start a tag', async (t) => {
  for (const [start, expected] of [
    ['H', 'H'],
    ['<answer>Hi', 'Hi'],
    ['<b', '<b'],
    ['<think>Hm</think> Hi', 'Hi'],
    ['a <', 'a '],
    ['a < ', 'a < '],
    ['a <no', 'a '],
    ['a <nor', 'a <nor'],
    ['a <note,', 'a <note,'],
    ['a <b title="one two', 'a <b title="one two'],
    ['a <note>b', 'a '],
    ['a <note>b</note>', 'a [note]'],
    ['a</ans', 'a'],
    ['a</b', 'a</b'],
    ['a `b c', 'a `b c'],
    ['`<note>', '`'],
    ['`<note>` ', '`<note>` '],
    ['` <note/>\n\n', '` [note]\n\n'],
    ['```js\nlet a = <b>1', '```js\nlet a = <b>1'],
    ['```\n<note>\n```\n', '```\n<note>\n```\n'],
  ]) {
    t.equal(await shownAfter(start), expected, JSON.stringify(start));
  }
});

const PIECES = [
  ...['card', 'note', 'answer', 'think', 'b'].flatMap((name) => [`<${name}>`, `</${name}>`, `<${name}`]),
  ...`<shop.card>,<note/>,</answer,{"a":","},{},[], k=", k=', k=,",',>,/,<`.split(','),
  ...'`,``,```,\n```\n,~~~,~,<!--,-->,-,- ,1. ,1,# ,|,\\,\n,\n,\r\n,\r, , ,x,😀'.split(','),
];
const cutReplies = fc
  .tuple(
    fc.constantFrom('', '', '<answer>', ' <think>a</think> <answer>'),
    fc.array(fc.constantFrom(...PIECES), { maxLength: 30, size: 'max' }),
    fc.array(fc.nat(9), { minLength: 1, maxLength: 8 }),
  )
  .map(([start, pieces, sizes]) => {
    const [reply, chunks] = [start + pieces.join(''), []];
    for (let at = 0, turn = 0; at < reply.length; turn++) {
      chunks.push(reply.slice(at, (at += [...sizes, 1][turn % (sizes.length + 1)])));
    }
    return chunks;
  });
const RUNS = { seed: 1, numRuns: Number(process.env.PROPERTY_RUNS ?? 4000) };

t.test('the parts do not depend on how the text is cut', async (t) => {
  const property = fc.asyncProperty(cutReplies, async (chunks) => {
    const reply = chunks.join('');
    const expected = JSON.stringify(verify({ features, reply }, config).parts);
    const streamed = [await partsOf(chunks), await partsOf(reply.split(''))];
    return streamed.every((parts) => JSON.stringify(parts) === expected);
  });
  await t.resolves(fc.assert(property, RUNS));
});

t.test('nor do the marks of Markdown', async (t) => {
  const property = fc.property(cutReplies, (chunks) => {
    const reader = new MarkReader();
    for (const chunk of chunks) reader.read(chunk, false);
    reader.read('', true);
    return JSON.stringify(reader.marks) === JSON.stringify(marksOf(chunks.join('')));
  });
  t.doesNotThrow(() => fc.assert(property, RUNS));
});

t.test('a long stretch that stays undecided gives the same parts', async (t) => {
  const long = 'word '.repeat(2000);
  const reply = `${' '.repeat(5000)}<answer><b title="${long}"><note>${long}</note></answer>${' '.repeat(5000)}`;
  t.strictSame(await partsOf(reply.split('')), [text(`<b title="${long}">`), note(long)]);
});

t.test('no part ends inside a character', async (t) => {
  const texts = [];
  for await (const part of parseReply(['a\ud83d', '', '\ude00b'])) texts.push(part.text);
  t.strictSame(texts, ['a😀b']);
});

t.test('which tags it knows', async (t) => {
  const reply = ['<chart>{}</chart><note/>'];
  const chart = { type: 'tag', scope: 'builtin', tag: 'chart', content: '{}', value: {} };
  t.strictSame(await partsOf(reply, {}), [chart, text('<note/>')], 'the built-in ones unless told');
  t.strictSame(await partsOf(reply, { tags: [] }), [text(reply[0])]);
  const named = [
    { scope: 'builtin', tag: 'chart' },
    { scope: 'shop', tag: 'note', meta: { version: 1 } },
  ];
  t.strictSame(await partsOf(reply, { tags: named }), [chart, note('')], 'a built-in one keeps its schema');
  const own = { tags: ['think', 'answer'].map((tag) => ({ scope: 'quiz', tag })) };
  t.match(await partsOf(['<think>a</think><answer>b</answer>'], own), [{ content: 'a' }, { content: 'b' }]);
});

t.test('bad input is named', async (t) => {
  await t.rejects(partsOf([Buffer.from('Hi')]), /takes strings/);
  await t.rejects(partsOf(['Hi'], { tags: ['chart'] }), { code: 'invalid_request', message: /^tags\.0: / });
});

t.test('a reader that stops ends the stream that it read', async (t) => {
  let ended = false;
  const chunks = (function* () {
    try {
      yield* ['a', 'b'];
    } finally {
      ended = true;
    }
  })();
  const parts = parseReply(chunks);
  await parts.next();
  await parts.return();
  t.ok(ended);
});

import fc from 'fast-check';
import t from 'tap';
import { TextStore } from '../../../src/compiler/tokens/text-cache.ts';
import { parserWith } from '../../../src/server/fast-path/lookup.ts';
import { messageLookup } from '../../../src/server/fast-path/message-lookup.ts';
import { promptLookup } from '../../../src/server/fast-path/prompt-lookup.ts';

const store = new TextStore(2 ** 24);
const parseJson = parserWith([promptLookup(store), messageLookup(store)]);
const outcome = (parse) => {
  try {
    return JSON.stringify(parse());
  } catch (error) {
    return error.message;
  }
};
// Three times, since a text is kept from its second sight.
const agrees = (bytes) =>
  [1, 2, 3].every(() => outcome(() => parseJson(bytes)) === outcome(() => JSON.parse(bytes.toString())));
const join = (units, maxLength) => fc.string({ unit: fc.constantFrom(...units), maxLength, size: 'max' });
const LONG = 'word '.repeat(60);

t.test('a body parses as JSON.parse reads it, wherever a prompt stands', async (t) => {
  const text = join([LONG, '\n', '\\', '\\n', '"', 'é', '図', '😀', '\ud83d', '\0', '"prompt":"'], 12);
  const key = fc.constantFrom('prompt', 'state', 'a"prompt', 'b');
  const body = fc.dictionary(key, fc.oneof(text, fc.dictionary(key, text), fc.array(text)));
  const same = (value, indent) => agrees(Buffer.from(JSON.stringify(value, null, indent)));
  t.doesNotThrow(() => fc.assert(fc.property(body, fc.nat(1), same), { seed: 3, numRuns: 2000 }));
});

t.test('broken bodies and repeated keys give what JSON.parse gives', async (t) => {
  const middle = join(
    [LONG, LONG, '\\n', '\\\\', '\\', '\\u00e9', '\\u00', '\n', '"', '","prompt":"', '","b":"', 'é'],
    6,
  );
  const same = (text) => agrees(Buffer.from(`{"prompt":"${text}"}`));
  t.doesNotThrow(() => fc.assert(fc.property(middle, same), { seed: 4, numRuns: 5000 }));
});

t.test(
  'a body parses as JSON.parse reads it, wherever its messages stand and whatever followed each before',
  async (t) => {
    const text = join([LONG, '\\', '"', '}', '},{', ']', 'é', '\ud83d', '"messages":['], 3);
    const message = fc.oneof(
      fc.constantFrom({}, { role: 'user' }, { a: {} }, { a: [{}, {}] }, { a: [{ b: 1 }] }),
      fc.record({ content: text }),
    );
    const messages = fc.array(fc.oneof({ arbitrary: message, weight: 20 }, fc.constantFrom(1, [], null, 'a')));
    const key = fc.constantFrom('messages', 'prompt', 'a"messages', 'state');
    const body = fc.dictionary(key, fc.oneof(messages, text, fc.dictionary(key, messages)));
    const same = (value, indent) => agrees(Buffer.from(JSON.stringify({ pad: LONG, ...value }, null, indent)));
    t.doesNotThrow(() => fc.assert(fc.property(body, fc.nat(1), same), { seed: 5, numRuns: 3000 }));
  },
);

t.test('broken lists of messages give what JSON.parse gives', async (t) => {
  const units = [
    '{}',
    '{"a":1}',
    '{"a":[{},{}]}',
    ',',
    ',',
    ',',
    ' ',
    '\v',
    '{',
    '}',
    ']',
    '"',
    '\\',
    '],"messages":[',
  ];
  const same = (text) => agrees(Buffer.from(`{"pad":"${LONG}","messages":[${text}]}`));
  const list = fc.string({ unit: fc.constantFrom(...units), maxLength: 7 });
  t.doesNotThrow(() => fc.assert(fc.property(list, same), { seed: 6, numRuns: 10_000 }));
});

t.test('a message that came twice is not parsed again', async (t) => {
  const first = { role: 'user', content: `${LONG} and more` };
  const turns = ['a', 'b', 'c'].map((content) => JSON.stringify({ messages: [first, { role: 'user', content }] }));
  const [, second, third] = turns.map((json) => parseJson(Buffer.from(json)).messages);
  t.equal(third[0], second[0]);
  t.strictSame(third, [first, { role: 'user', content: 'c' }]);
});

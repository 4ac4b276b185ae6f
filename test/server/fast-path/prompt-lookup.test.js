import fc from 'fast-check';
import t from 'tap';
import { parserWithLookup } from '../../../src/server/fast-path/prompt-lookup.ts';

const parseJson = parserWithLookup();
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

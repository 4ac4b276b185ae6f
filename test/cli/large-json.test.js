import assert from 'node:assert/strict';
import fc from 'fast-check';
import t from 'tap';
import { parseLargeJson } from '../../cli/input/large-json.ts';

const outcome = (parse) => {
  try {
    return JSON.stringify(parse());
  } catch {
    return 'refused';
  }
};

t.test('JSON that is read in parts is what JSON.parse gives, also when it is cut short', async (t) => {
  const text = fc.string({
    unit: fc.constantFrom('[', ']', '{', '}', '"', '\\', '\ufeff', '\ud83d', '語', '__proto__'),
  });
  const values = fc.jsonValue({
    stringUnit: text.filter((unit) => unit !== ''),
    maxDepth: 5,
    depthSize: 'max',
    size: 'xsmall',
  });
  const property = fc.property(values, fc.nat(2), fc.nat(3), (value, indent, cut) => {
    const whole = JSON.stringify({ list: [value, [1]], value }, null, indent);
    const json = whole.slice(0, whole.length - cut).toWellFormed();
    assert.equal(
      outcome(() => parseLargeJson(Buffer.from(json))),
      outcome(() => JSON.parse(json)),
    );
  });
  t.doesNotThrow(() => fc.assert(property, { seed: 6, numRuns: 500 }));
});

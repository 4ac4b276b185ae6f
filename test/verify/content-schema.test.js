import fc from 'fast-check';
import t from 'tap';
import { configurationOf, verify } from '../../src/index.ts';
import { checkContentSchema } from '../../src/verify/content-schema.ts';
import { linearPattern } from '../../src/verify/pattern.ts';

/** Returns a function from content to why it does not fit, or undefined. */
function checker(contentSchema) {
  const config = configurationOf({ tags: [{ scope: 's', tag: 't', usageMode: 'global', contentSchema }] });
  return (value) => {
    const [problem] = verify({ reply: `<t>${JSON.stringify(value)}</t>` }, config).problems;
    return problem?.message.replace("The content of <t> does not fit the tag's schema: ", '');
  };
}

const ref = (name) => ({ $ref: `#/$defs/${name}` });

t.test('a schema that cannot be used is refused, with its field', async (t) => {
  const loop = /leads back to itself/;
  for (const [schema, field, message] of [
    [{ type: 'text' }, ['type'], /must be one of array, boolean, .* in JSON Schema 2020-12$/],
    [{ properties: { 'a/b': { required: true } } }, ['properties', 'a/b', 'required'], /must be array/],
    [{ items: [{}] }, ['items'], /must be object or boolean/],
    [{ $ref: 'https://example.com/a.json' }, ['$ref'], /Nothing is fetched/],
    [{ $defs: { unused: { $ref: 'a.json' } } }, ['$defs', 'unused', '$ref'], /Nothing is fetched/],
    [{ $id: 'https://example.com/a', not: { $ref: 'https://example.com/b' } }, ['not', '$ref'], /Nothing is fetched/],
    [{ $dynamicRef: 'https://example.com/a#b' }, [], /Nothing is fetched/],
    [{ allOf: [ref('a')] }, ['allOf', 0, '$ref'], /"#\/\$defs\/a" is not in this schema/],
    [{ $async: true }, ['$async'], /Remove it/],
    [{ pattern: '(' }, ['pattern'], /cannot be used: "missing closing \)[^"]*"\.$/],
    [{ pattern: '[z-a]' }, ['pattern'], /cannot be used: "invalid character class range[^"]*"\.$/],
    [{ pattern: 'a{3000,2000}' }, ['pattern'], /out of order\.$/],
    [{ pattern: '\\p{Script=Klingon}' }, ['pattern'], /is not a Unicode property\.$/],
    [{ pattern: '(a{5000}){5000}' }, ['pattern'], /too large once its repeats are written out/],
    [{ pattern: '(?<a>x)\\k<a>' }, ['pattern'], /no backreference\.$/],
    [{ items: { pattern: '^(?!a)' } }, ['items', 'pattern'], /no lookahead/],
    [{ patternProperties: { '(a)\\1': true } }, ['patternProperties', '(a)\\1'], /no backreference/],
    [{ pattern: 'a'.repeat(10_001) }, ['pattern'], /longer than 10,000/],
    [{ $ref: '#' }, [], loop],
    [{ ...ref('a'), $defs: { a: ref('b'), b: ref('a') } }, [], loop],
    [{ items: ref('a'), $defs: { a: { if: { const: 7 }, else: { anyOf: [ref('a')] } } } }, [], loop],
    [{ $dynamicAnchor: 'a', $dynamicRef: '#a' }, [], loop],
    [{ $defs: { a: { $id: 'urn:x:a' }, b: { $id: 'urn:x:a', type: 'null' } } }, [], /more than one schema/],
  ]) {
    const error = t.throws(() => checkContentSchema(schema), { code: 'invalid_request', message });
    t.strictSame(error.extras?.field, field, JSON.stringify(schema).slice(0, 100));
  }
});

t.test('keywords mean what the standard says', async (t) => {
  for (const [schema, fits, misfit, reason] of [
    [{ type: 'string', format: 'email', unknown: { pattern: '(?=a)' } }, 'no email', 1, 'it must be string.'],
    [{ type: 'string', nullable: true, id: 'a', $recursiveRef: '#' }, 'a', null, 'it must be string.'],
    [{ $schema: 'http://json-schema.org/draft-07/schema#', type: 'null' }, null, 0, 'it must be null.'],
    [{ properties: { nullable: false } }, {}, { nullable: 1 }, '"/nullable" is not allowed.'],
    [{ required: ['constructor'] }, { constructor: 1 }, {}, 'it must have the property "constructor".'],
    [{ items: { enum: ['a', { b: 1 }] } }, ['a', { b: 1 }], ['a', 'c'], '"/1" must be one of "a", {"b":1}.'],
    [{ items: { enum: [] } }, [], [1], '"/0" is not allowed.'],
    [{ const: { a: 1, $ref: 'b' } }, { $ref: 'b', a: 1 }, { valueOf: 1 }, 'it must be {"a":1,"$ref":"b"}.'],
    [
      { uniqueItems: true },
      [1, '1', [1], {}],
      [
        { a: 1, b: 2 },
        { b: 2, a: 1 },
      ],
      'it must not have the same item twice.',
    ],
    [{ multipleOf: 0.01 }, 19.99, 0.001, 'it must be multiple of 0.01.'],
    [{ pattern: '^\\p{Lu}\\-.$' }, 'Ä-😀', 'ä-a', 'it must match the pattern "^\\\\p{Lu}\\\\-.$".'],
    [{ items: { pattern: 'a' }, contains: { pattern: 'b' } }, ['ab'], ['b'], '"/0" must match the pattern "a".'],
    [{ prefixItems: [true], unevaluatedItems: false }, [1], [1, 2], 'it must NOT have more than 1 items.'],
    [
      { ...ref('a'), $defs: { a: { properties: { a: true } } }, unevaluatedProperties: false },
      { a: 1 },
      { b: 1 },
      'it must not have the property "b".',
    ],
    [{ type: 'array', items: { $ref: '#' } }, [[[]]], [[1]], '"/0/0" must be array.'],
    [{ $dynamicAnchor: 'a', type: 'array', items: { $dynamicRef: '#a' } }, [[]], [1], '"/0" must be array.'],
    [
      { items: { $dynamicRef: '#a' }, $defs: { a: { $dynamicAnchor: 'a', type: 'null' } } },
      [null],
      [1],
      '"/0" must be null.',
    ],
    [{ anyOf: [{ type: 'null' }, { items: { type: 'string' } }] }, null, [1], '"/0" must be string.'],
  ]) {
    const check = checker(schema);
    t.strictSame([check(fits), check(misfit)], [undefined, reason], JSON.stringify(schema));
  }
  t.strictSame([checker(true)(1), checker(false)(1)], [undefined, 'it is not allowed.']);
});

t.test('multipleOf is exact in decimal', async (t) => {
  for (const [multipleOf, fitting, misfitting] of [
    [0.01, ['19.99', '1234567890.11', '-0.07', '0', '1e30'], ['0.011', '1e-9', '19.990000001']],
    [1048576, ['2097152', '1e20'], ['1048577', '1', '1e19']],
    [1e-8, ['0.00000003', '12'], ['0.000000015']],
    [2.5, ['7.5', '10.0'], ['7', '0.25']],
    [2, ['9007199254740994'], ['9007199254740993', '2.00000000000000000001', '1e-400']],
  ]) {
    const contentSchema = { properties: { 'a/b': { items: { multipleOf } } } };
    const config = configurationOf({ tags: [{ scope: 's', tag: 't', usageMode: 'global', contentSchema }] });
    const fits = (digits) => verify({ reply: `<t> {"a/b": [0, ${digits}]} </t>` }, config).ok;
    t.strictSame([...fitting, ...misfitting].filter(fits), fitting, `of ${multipleOf}`);
  }
});

t.test('a pattern matches what it does in JavaScript', async (t) => {
  const run = (length) => 'a'.repeat(length);
  const lengths = [0, 1, 999, 1000, 1001, 1499, 1500, 1999, 2000, 2001, 2500, 2501].map(run);
  const samples = ['αβ', 'ab', 'Ab', '😀', '\b', '-', '5', 'é', '\n', ' ', 'x😀😀', 's\r'];
  // prettier-ignore
  const patterns = ['^.{1,2000}$', '^a{1500}$', '^a{1001,}$', '^[a-z]{1000,2500}?$', '^(?:a{1,50}){30}$', '^(a{500}|b){2,5}$', '^\\p{L}{2,1001}$',
    '^\\p{Script=Greek}+$', '^\\p{sc=Grek}+$', '^\\p{scx=Latn}+$', '^[\\p{Letter}\\d-]+$', '^\\P{ASCII}+$', '^[^\\p{gc=Lu}]+$', '^[😀-🙏]$',
    '^[\\u{1F600}-\\u{1F64F}]$', '\\uD83D\\uDE00{2}', '[\\b]', '^(?<é>a)b', '(?<=(a))b', '^a{01}b', '^.$', '\\(?s.', '', '[^]'];
  for (const source of patterns) {
    // Backtracking would take JavaScript years on this one.
    const reference = new RegExp(source === '^(?:a{1,50}){30}$' ? '^a{30,1500}$' : source, 'u');
    const pattern = linearPattern(source);
    const differing = [...lengths, ...samples].filter((text) => pattern.test(text) !== reference.test(text));
    t.strictSame(differing, [], source);
  }
  for (const [source, text] of [
    ['^[a-\\d]\\é\\_$', '-é_'],
    ['^\\p{Greek}[[:alpha:]]$', 'αa'],
    ['(?i)^ab$', 'AB'],
  ]) {
    t.ok(linearPattern(source).test(text), `${source}, which is not strict JavaScript`);
  }

  const piece = fc.constantFrom(
    'a',
    'b',
    '.',
    '[ab]',
    '[^a]',
    '\\d',
    '(',
    '(?:',
    ')',
    '|',
    '*',
    '+',
    '?',
    '{2}',
    '{0,2}',
    '{2,}',
    '^',
    '$',
  );
  const agrees = (source, text) => {
    let reference;
    try {
      reference = new RegExp(source, 'u');
    } catch {
      return true;
    }
    return linearPattern(source).test(text) === reference.test(text);
  };
  const texts = fc.string({ unit: fc.constantFrom('a', 'b', '1', '\n'), maxLength: 5 });
  t.doesNotThrow(() =>
    fc.assert(fc.property(fc.string({ unit: piece, maxLength: 8 }), texts, agrees), { seed: 5, numRuns: 5000 }),
  );
});

t.test("one tag's $id is not seen from another", async (t) => {
  const $id = 'https://example.com/card';
  const [text, number] = [checker({ $id, type: 'string' }), checker({ $id, type: 'number' })];
  t.strictSame([text('a'), number(1), number('a')], [undefined, undefined, 'it must be number.']);
  t.throws(() => checkContentSchema({ $id: 'https://example.com/other', $ref: 'card' }), /is not in this schema/);
});

t.test('no content makes a check run away', async (t) => {
  t.match(checker({ pattern: '^(a+)+$' })(`${'a'.repeat(50_000)}!`), /must match the pattern/);
  t.equal(checker({ uniqueItems: true })(Array.from({ length: 60_000 }, (_, a) => ({ a }))), undefined);

  const list = { type: 'array', items: { $ref: '#' } };
  const nested = (inner) => JSON.parse('['.repeat(60) + JSON.stringify(inner) + ']'.repeat(60));
  const exceeded = { code: 'limit_exceeded', message: /"s\/t" follows too many references/ };
  t.throws(() => checker({ allOf: [list, list] })(nested([])), exceeded);
  t.throws(() => checker({ anyOf: [list, list] })(nested('a'.repeat(1_000_000))), exceeded);
});

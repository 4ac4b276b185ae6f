import { join } from 'node:path';
import fc from 'fast-check';
import t from 'tap';
import { parseData, readDataFile } from '../../cli/input/data-file.ts';
import { toJson } from '../../cli/output/terminal.ts';
import { toYaml } from '../../cli/output/yaml.ts';
import { positionsIn } from '../../src/compiler/template/position.ts';

const read = (text, isJson = false) => parseData({ name: 'f', text }, isJson);
const refusal = (text, isJson) => {
  try {
    return read(text, isJson).value;
  } catch ({ place: { line, column }, message }) {
    return line ? `${line}:${column} ${message}` : message;
  }
};

const pieces = [
  ...'\n/\n/\r\n/\r/ / /  /\t/\0/\x1b/\x7f/\x85/\x9b/\xa0/\u2028/\ufeff/\ud800/😀/a/é'.split('/'),
  ...'#/: /- /---/.../"/\'/\\/|/>/%/<</{{x}}/*a/&a/!t/?'.split('/'),
  ...'no On y 010 1.10 0x1F 1e3 ~ null true 2024-01-02 = __proto__'.split(' '),
];
const anyText = fc.array(fc.constantFrom(...pieces), { maxLength: 7 }).map((each) => each.join(''));

t.test('an export reads back as it was, for any text and in the same key order', async (t) => {
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      anyText,
      anyText,
      fc.double({ noNaN: true, noDefaultInfinity: true }).map((number) => number + 0),
      fc.constantFrom(null, true, 2 ** 60),
      fc.array(tie('value'), { maxLength: 3 }),
      fc.array(fc.tuple(anyText, tie('value')), { maxLength: 3 }).map(Object.fromEntries),
    ),
  }));
  const property = fc.property(value, anyText, (inner, last) => {
    const given = { defaults: { inner }, last };
    const [yaml, json] = [toYaml(given), toJson(given)];
    return (
      [read(yaml), read(json), read(` ${json}`, true)].every(
        (file) => JSON.stringify(file.value) === JSON.stringify(given),
      ) && !/(?![\n\t])\p{Cc}/u.test(yaml + json)
    );
  });
  t.doesNotThrow(() => fc.assert(property, { seed: 1, numRuns: 1500 }));
  t.equal(toYaml({ prompt: 'one\n  two\n', on: 'no' }), 'prompt: |\n  one\n    two\n"on": "no"\n');
});

t.test('ordinary YAML is read as meant', async (t) => {
  t.strictSame(read('---\ntitle: no\npriority: 1.0\n---\n').value, { title: 'no', priority: 1 });
  t.strictSame(read('defaults: {010: a, no: "no", day: 2024-01-02}').value, {
    defaults: { '010': 'a', no: 'no', day: '2024-01-02' },
  });
  t.strictSame(read('%YAML 1.1\n---\nday: 2024-01-02').value, { day: '2024-01-02' });
  t.strictSame(read('when: {total: {gt: 9.50}}').value, { when: { total: { gt: 9.5 } } });
  t.strictSame(read('{"state": {"price": 1.10}}', true).value, { state: { price: 1.1 } });
  t.strictSame(read('a: |\r\n  one\r\n  two\r\nb: |\r  three\r').value, { a: 'one\ntwo\n', b: 'three\n' });
  t.strictSame(read('a: &a {x: 1, y: 2}\nb: {y: 3, <<: *a}\nc: {<<: [*a], "<<": 4}').value, {
    a: { x: 1, y: 2 },
    b: { y: 3, x: 1 },
    c: { x: 1, y: 2, '<<': 4 },
  });
  t.equal(read(`a: &a {x: 1}\nb:\n${'  - *a\n'.repeat(2000)}`).value.b.length, 2000);
});

t.test('what would be misread is refused, with its place and the fix', async (t) => {
  const braces = 'YAML reads text that starts with "{" as an object. Put it in quotes, or under "|".';
  const cases = {
    'a:\n  b: 1\n  "b": 2': '3:3 a: the key "b" is given twice. Keep one.',
    'prompt: {{x}}': `1:10 ${braces}`,
    'prompt: {{x}} and more': `1:10 ${braces}`,
    'prompt: {name}': `1:9 prompt: ${braces}`,
    'defaults: {v: 1.10}': '1:15 defaults.v: 1.10 would be read as the number 1.1. Write that, or "1.10" for the text.',
    'priority: 010': '1:11 priority: 010 would be read as the number 10. Write that, or "010" for the text.',
    'when: {vip: no}': '1:13 when.vip: YAML versions differ on no. Write false, or "no" for the text.',
    'id: 9007199254740993': '1:5 id: 9007199254740993 is too large to keep its digits as a number. Put it in quotes.',
    'a: .inf': '1:4 a: .inf is not a number that JSON can hold. Put it in quotes.',
    'a: 1\n---\nb: 2': '2:1 A second YAML document starts here. Join the two, or use two files.',
    'a: *bold*': '1:4 a: no anchor &bold* comes before this. If it is text, put it in quotes.',
    'a: &a [*a]': '1:8 a.0: this alias stands inside its own anchor. Move it out.',
    'a: {<<: 1}': '1:5 a: "<<" merges objects only. Give it the alias of one, or a list of such.',
    'a: !include b.md':
      '1:4 Not valid YAML: Unresolved tag: !include. Check the indentation; if this is text, put it in quotes.',
    'a:\xa01\nb: 2': '1:1 This line has a no-break space where YAML needs a plain one. Replace it.',
    '- a': '1:1 The top level must be an object of names and values.',
    '# nothing\n': 'This is empty. Write {} if that is meant.',
  };
  for (const [text, expected] of Object.entries(cases)) t.equal(refusal(text), expected, JSON.stringify(text));

  t.equal(refusal('{"a": 1,\n "a": 2}', true), '2:2 the key "a" is given twice. Keep one.');
  t.match(refusal('{\n  // why\n  "a": 1\n}', true), /^2:3 Not valid JSON: /);
  t.match(refusal('{\n  "a": NaN\n}', true), /^2:8 Not valid JSON: /);
  const doubling = Array.from({ length: 40 }, (_, n) => `a${n + 1}: &a${n + 1} {<<: [*a${n}, *a${n}]}`);
  t.match(refusal(['a0: &a0 {x: 1}', ...doubling].join('\n')), /the aliases make this file too large/);
});

t.test('a position inside a text leads to that character of the file', async (t) => {
  const files = [
    'a: | # X\n    one\n\n      two X\n',
    'a: |2\n\n     one X\n',
    'a: >-\n  one\n  two X\n\n  three\n',
    'a: one\n  two X',
    "a: 'it''s\n  X'",
    'a: "\\"one\\"\\n\\t\\u00e9\\U0001F600\\x20\\N\\\\n \\\n  😀X"',
    'b: &b |\n  one\n  X\na: *b',
    'b: &b\n  a: one X\n<<: *b',
  ];
  for (const text of files) {
    const { value, placeOf } = read(text);
    const expected = { file: 'f', ...positionsIn(text)(text.lastIndexOf('X')) };
    t.strictSame(placeOf(['a'], positionsIn(value.a)(value.a.indexOf('X'))), expected, JSON.stringify(text));
  }
  t.strictSame(read(toJson({ a: 1, b: 2 })).placeOf(['b']), { file: 'f', line: 3, column: 3 });
  t.strictSame(read('a:\n  - x: 1\n  - y: 2').placeOf(['a', 1, 'missing']), { file: 'f', line: 3, column: 5 });
});

t.test('a file is decoded by its byte order mark, and never by a guess', async (t) => {
  const folder = t.testdir({
    'bom.yaml': '\ufeffa: é',
    'BOM.JSON': '\ufeff{"a": "é"}',
    'latin1.yaml': Buffer.from('a: é', 'latin1'),
    'bare.yaml': Buffer.from('a: b', 'utf16le'),
  });
  for (const name of ['bom.yaml', 'BOM.JSON']) {
    t.strictSame((await readDataFile(join(folder, name))).value, { a: 'é' }, name);
  }
  await t.rejects(readDataFile(join(folder, 'latin1.yaml')), { message: 'This is not UTF-8 text. Save it as UTF-8.' });
  await t.rejects(readDataFile(join(folder, 'bare.yaml')), { message: /holds NUL/ });
  await t.rejects(readDataFile(folder), { message: 'This is a folder. Give a file.' });
});

import fc from 'fast-check';
import { countTokens as cl100k } from 'gpt-tokenizer/encoding/cl100k_base';
import { countTokens as o200k } from 'gpt-tokenizer/encoding/o200k_base';
import t from 'tap';
import { Passages } from '../../src/compiler/tokens/passage.ts';
import { isSeam } from '../../src/compiler/tokens/seams.ts';
import { TextStore } from '../../src/compiler/tokens/text-cache.ts';
import { countTokens } from '../../src/compiler/tokens/tokenizer.ts';
import { WordCounts } from '../../src/compiler/tokens/word-counts.ts';

const BYTES = 2 ** 24;
const passages = new Passages(new TextStore(BYTES));
const plain = { disallowedSpecial: new Set() };
const counters = { o200k_base: (text) => o200k(text, plain), cl100k_base: (text) => cl100k(text, plain) };
// prettier-ignore
const pieces = [' ', ' ', '  ', '\n', '\n', '\n\n', '\r\n', '\r', '\t', '/', '.', '-', "'", "'s", 'the', 'Word', 'ABC', '1', '2345', '図', '😀',
  'é', '\u0301', '\u00a0', '\u0085', '\u2028', '\ufeff', '\u3000', '\0', '"', '\\', '<|endoftext|>', '\ud83d', '\ude00', '。', '、', '，', 'か',
  '_', '٣', '²', '\u088f', 'ſ', 'ǅ', '0123456'];
const text = (maxLength) => fc.string({ unit: fc.constantFrom(...pieces), maxLength, size: 'max' });

for (const [encoding, count] of Object.entries(counters)) {
  t.test(`${encoding}: counts add up across every seam`, async (t) => {
    let seams = 0;
    const addsUp = (raw) => {
      const whole = raw.toWellFormed();
      for (let at = 1; at < whole.length; at++) {
        if (!isSeam(whole, at)) continue;
        seams++;
        if (count(whole.slice(0, at)) + count(whole.slice(at)) !== count(whole)) return false;
      }
      return true;
    };
    fc.assert(fc.property(text(12), addsUp), { seed: 1, numRuns: 20_000 });
    t.ok(seams > 10_000, `${seams} seams were tried`);
  });

  t.test(`${encoding}: a text counts as the sum of its words`, async (t) => {
    const same = (raw) => countTokens(raw.toWellFormed(), encoding) === count(raw.toWellFormed());
    t.doesNotThrow(() => fc.assert(fc.property(text(12), same), { seed: 3, numRuns: 30_000 }));
    const anyText = fc.oneof(fc.string({ unit: 'binary' }), fc.string({ unit: 'binary-ascii', size: 'medium' }));
    t.doesNotThrow(() => fc.assert(fc.property(anyText, same), { seed: 4, numRuns: 5000 }));
    t.ok(same(`${'{"id":"a7"},'.repeat(2000)}${'─'.repeat(300)} end`), 'long words, and more than the usual room');
  });

  t.test(
    `${encoding}: no character of the Basic Multilingual Plane is cut from a neighbour that it joins`,
    async (t) => {
      const wrong = [];
      for (let unit = 0; unit < 0x10000; unit++) {
        const c = String.fromCharCode(unit).toWellFormed();
        const whole = `${c}。a${c}1234${c}56 ${c} x\n${c}`;
        if (countTokens(whole, encoding) !== count(whole)) wrong.push(unit.toString(16));
      }
      t.strictSame(wrong, []);
    },
  );

  t.test(`${encoding}: joined passages have the count and the JSON of their whole text`, async (t) => {
    const same = (texts, toPassage) => {
      const joined = passages.join(texts.map(toPassage));
      const whole = texts.map((each) => each.toWellFormed()).join('');
      const json = Buffer.from(
        passages
          .chunksOf(joined)
          .map((chunk) => chunk.json)
          .join(''),
        'latin1',
      ).toString();
      return (
        joined.text === whole &&
        passages.tokensOf(joined, encoding) === count(whole) &&
        `"${json}"` === JSON.stringify(whole)
      );
    };
    // A text takes another path through the caches at each of its first sights.
    const sights = [passages.of, passages.recurring, passages.recurring, passages.recurring];
    const sameAtEachSight = (texts) => sights.every((toPassage) => same(texts, toPassage));
    t.doesNotThrow(() =>
      fc.assert(fc.property(fc.array(text(300), { maxLength: 5 }), sameAtEachSight), { seed: 2, numRuns: 500 }),
    );
  });
}

t.test('a word is counted once, and the table stays right when it is full and starts again', async (t) => {
  const asked = [];
  const weight = (word) => 1 + (word.charCodeAt(word.length - 1) % 7);
  const table = new WordCounts((word) => (asked.push(word), weight(word)));
  table.count('{"user_id":"mia_1234567"} the the');
  t.strictSame(asked, ['{"user', '_id', '":"mia', '_', '123', '456', '7', '"}', ' the']);

  const letters = (n) => n.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[digit]);
  const words = Array.from({ length: 200_000 }, (_, n) => ` ${letters(n).repeat(n % 1000 === 0 ? 100 : 1)}`);
  const total = words.reduce((sum, word) => sum + weight(word), 0);
  t.strictSame([table.count(words.join('')), table.count(words.toReversed().join(''))], [total, total]);
});

t.test('a text cache keeps texts from their second sight, and tells apart those that sample alike', async (t) => {
  let made = 0;
  const cache = new TextStore(BYTES).cache(
    (text) => ({ text, serial: ++made }),
    () => 1,
  );
  const texts = ['a', 'b', 'c'].map((letter) => `${'x'.repeat(500)}${letter}${'x'.repeat(500)}`);
  for (let round = 0; round < 4; round++) for (const each of texts) t.equal(cache(each).text, each);
  const settled = made;
  for (const each of texts) cache(each);
  t.equal(made, settled, 'nothing is made again');
  t.not(cache('once'), cache('once'), 'the first sight is not kept');
});

t.test('a full text cache holds on to texts that come in turn, and still takes in new ones', async (t) => {
  let made = 0;
  const cache = new TextStore(BYTES).cache(
    (text) => ({ text, serial: ++made }),
    () => BYTES / 128,
  );
  const misses = (prefix, count) => {
    const before = made;
    for (let at = 0; at < count; at++) cache(`${prefix} ${at}`);
    return made - before;
  };
  const rounds = (...texts) => Array.from({ length: 5 }, () => misses(...texts));
  const settled = rounds('old', 200).at(-1);
  t.ok(settled >= 72 && settled < 100, `${settled} of 200 miss, where 128 fit`);
  t.strictSame(rounds('new', 80), [80, 80, 0, 0, 0]);
});

t.test('the parts of a kept text are not kept again', async (t) => {
  const store = new TextStore(BYTES);
  const [parts, wholes] = [(text) => ({ text }), (text) => ({ text, part: parts(text.slice(1)) })].map((make) =>
    store.cache(make, () => 1),
  );
  const [, kept, again] = [1, 2, 3].map(() => wholes('whole'));
  t.equal(again, kept);
  t.not(parts('hole'), kept.part);
});

t.test('a long text keeps a count of its own for each encoding', async (t) => {
  const prompt = `${'Если клиент пишет по-русски, отвечайте по-русски. '.repeat(5)}\n`.repeat(5);
  const counts = ['o200k_base', 'cl100k_base', 'o200k_base'].map((encoding) =>
    passages.tokensOf(passages.of(prompt), encoding),
  );
  t.strictSame(counts, [o200k(prompt), cl100k(prompt), o200k(prompt)]);
});

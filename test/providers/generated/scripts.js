// A script is a conversation in no provider's words. A format leaves out what it cannot say.
import fc from 'fast-check';

const sometimes = fc.nat(3).map((number) => number === 3);
const words = fc.integer({ min: 1, max: 60 });
const thinking = fc.constantFrom(undefined, 'signed', 'redacted');
const record = (fields) => fc.record(fields, { noNullPrototype: true });

/** The model calls tools, and gets their results. */
const step = record({
  thinking,
  speaks: fc.boolean(),
  calls: fc.integer({ min: 1, max: 3 }),
  result: fc.constantFrom('text', 'empty', 'image'),
  // A deferred server tool's result opens the assistant's next message.
  serverTool: fc.constantFrom(undefined, undefined, 'atOnce', 'deferred'),
  userInterrupts: sometimes,
  marked: sometimes,
});

const turn = record({
  words,
  image: sometimes,
  marked: sometimes,
  system: fc.constantFrom(undefined, undefined, 'lasting', 'cleared'),
  steps: fc.array(step, { maxLength: 2 }),
  reply: record({ words, thinking, compacts: sometimes, unknownItem: sometimes }),
});

export const scripts = record({
  opening: fc.constantFrom(undefined, undefined, 'system', 'compaction'),
  turns: fc.array(turn, { minLength: 1, maxLength: 5 }),
  // The lives of the caller's marks, in the only order that is allowed.
  lives: fc.array(fc.constantFrom('5m', '1h'), { maxLength: 4 }).map((lives) => lives.toSorted()),
});

/** Many short turns without thinking, which a provider may stop counting once its turn is over. */
export const longScripts = fc
  .array(
    record({
      words,
      steps: fc.array(fc.constant({ calls: 2, result: 'text' }), { maxLength: 1 }),
      reply: record({ words }),
    }),
    {
      minLength: 16,
      maxLength: 20,
    },
  )
  .map((turns) => ({ turns, lives: [] }));

import { setImmediate } from 'node:timers/promises';
import t from 'tap';
import { afterReading } from '../../../src/server/fast-path/batch.ts';

t.test('small bodies wait for each other, and a large one takes them along, once each and in order', async (t) => {
  const ran = [];
  const read = (name, bytes) => afterReading(() => ran.push(name), bytes);
  read('first', 5000);
  read('second', 5000);
  t.strictSame(ran, []);
  read('large', 1_000_000);
  read('last', 5000);
  t.strictSame(ran, ['first', 'second', 'large']);
  await setImmediate();
  t.strictSame(ran, ['first', 'second', 'large', 'last']);
});

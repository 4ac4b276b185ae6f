import t from 'tap';
import { compile, configurationOf, Problem } from '../../src/index.ts';

t.test('values are read as a server would get them', async (t) => {
  const state = { day: new Date(0), id: 2n ** 64n, name: undefined };
  t.equal(
    compile({ prompt: '{{day}} {{id}} {{name}}', state, defaults: { name: 'you' } }).prompt,
    '1970-01-01T00:00:00.000Z 18446744073709551616 you',
  );
});

t.test('a configuration does not change with the object that it was made from', async (t) => {
  const defaults = { name: 'Ada' };
  const config = configurationOf({ prompts: [{ name: 'hello', prompt: 'Hi {{name}}', defaults }] });
  defaults.name = 'Grace';
  t.equal(compile({ promptRef: { name: 'hello' } }, config).prompt, 'Hi Ada');
});

t.test('faults are thrown as problems', async (t) => {
  const state = {};
  state.self = state;
  t.throws(() => compile({ prompt: 'a', state }), Problem);
  t.throws(() => compile({ prompt: 'a\n{{b}}', state: {} }), { code: 'missing_variable', extras: { line: 2 } });
  t.throws(() => configurationOf({ apps: [{}] }), { extras: { field: ['apps', 0, 'chatAppId'] } });
});

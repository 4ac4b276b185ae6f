import t from 'tap';
import { commandIn, lines } from './promptc.js';

const promptc = commandIn(
  t.testdir({
    'greet.prompt': lines('---', 'config: { temperature: 0.5 }', '---', '{{role "system"}}Help {{name}}. {{> sign}}'),
    '_sign.prompt': 'Be kind.',
    'bad.prompt': lines('Look: {{media url=photo}}', '{{@state.cart}}'),
  }),
);

t.test('prints a configuration that the other commands take', async (t) => {
  const input = JSON.stringify({ name: 'ask', prompt: 'Ask {{who}}.', labels: ['production'] });
  const { code, stdout, stderr } = await promptc('import greet.prompt -', { input });
  t.equal(code, 0);
  t.match(stderr, /^<stdin>:1:39: info: Left out: the labels production/m);
  t.match(stderr, /^greet.prompt:1:1: info: This prompt names no model/m);
  t.equal((await promptc('lint --config -', { input: stdout })).code, 0);
  const compiled = await promptc('compile --config - --name greet --model gpt-4o --state {"name":"Kim"}', {
    input: stdout,
  });
  t.equal(compiled.stdout, 'Help Kim. Be kind.');
});

t.test('reports every fault of every file, and prints no configuration', async (t) => {
  const { code, stdout, stderr } = await promptc('import greet.prompt bad.prompt gone.json');
  t.same([code, stdout], [1, '']);
  t.same(stderr.match(/^\S+(?=: error)|^\d errors/gm), ['bad.prompt:1:7', 'bad.prompt:2:1', 'gone.json', '3 errors']);
  t.match(JSON.parse((await promptc('import bad.prompt --json')).stdout), {
    error: { code: 'cannot_import', file: 'bad.prompt', line: 1 },
    findings: { length: 2 },
  });
});

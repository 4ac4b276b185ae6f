import { execFile } from 'node:child_process';
import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import t from 'tap';
import { PROMPTC } from '../../harness/command.ts';
import { fleet } from '../faults/support.js';
import { needsServers, postgres, service } from '../support/servers.js';
import { commandIn, connectedTo } from './promptc.js';

const pathOf = (file) => fileURLToPath(new URL(`../../${file}`, import.meta.url));
const read = (file) => readFileSync(pathOf(file), 'utf8');
const transcript = read('examples/release/output.txt');
const file = read('examples/release/promptc.yaml');

t.test(
  'examples/release prints its output.txt, with writes to one replica and compiles on another',
  needsServers,
  async (t) => {
    const { replicas } = await fleet(t, 2, { env: { DATABASE_URL: (await postgres(t)).url } });
    const bin = t.testdir({ promptc: `#!/bin/sh\nexec ${PROMPTC.map((word) => `'${word}'`).join(' ')} "$@"\n` });
    chmodSync(join(bin, 'promptc'), 0o755);
    const env = { ...connectedTo(replicas[0]), BACKEND_URL: replicas[1].url, PATH: `${bin}:${process.env.PATH}` };
    t.equal((await promisify(execFile)(pathOf('examples/release/run.sh'), { env })).stdout, transcript);
  },
);

t.test('docs/history.md quotes that example, in its order', async (t) => {
  const page = read('docs/history.md');
  const excerpts = [...page.matchAll(/```console\n([^]*?)```/g)].flatMap(([, block]) => block.split('…\n'));
  t.ok(excerpts.length > 10);
  let from = 0;
  for (const excerpt of excerpts) t.not((from = transcript.indexOf(excerpt, from)), -1, excerpt.split('\n')[0]);
  t.ok(file.includes(/```yaml\n([^]*?)```/.exec(page)[1]));
});

t.test('test, release and label', async (t) => {
  const failing = file.replace('<refund>]', '<return>]');
  const folder = t.testdir({ 'good.yaml': file, 'bad.yaml': `\ufeff${failing.replaceAll('\n', '\r\n')}` });
  const promptc = commandIn(folder, connectedTo(await service(t)));

  t.strictSame(await promptc('test bad.yaml'), {
    code: 1,
    stdout: 'FAIL  support: knows the refund rule: The text lacks "<return>". (bad.yaml:20:9)\n',
    stderr: '1 test, 1 failed\n',
  });
  await promptc('apply good.yaml --label live');
  const refused = await promptc('apply bad.yaml --label live --json');
  t.match([refused.code, JSON.parse(refused.stdout).error], [1, { code: 'test_failed', tests: [{ ok: false }] }]);
  await promptc(['apply', 'bad.yaml', '--note', 'Two\nlines']);
  t.strictSame([(await promptc('test')).code, (await promptc('test --label live')).code], [1, 0]);

  const plan = await promptc('release live support --dry-run');
  t.match(plan, {
    code: 1,
    stdout: /^ {2}prompt support: 1 → 2\n[^]*^ {4}\+ +- <return>\n[^]*Its tests would stop it/m,
  });
  t.equal((await promptc('release live support --percent 5 --force')).code, 0);
  t.match((await promptc('versions prompt support')).stdout, /5% of live +Two\\nlines\n.* live\n$/);
  t.match((await promptc('release live --percent 0')).stdout, /^Ended the rollout of 1 document on live\./m);
  t.match(await promptc('release live --percent 50'), { code: 1, stderr: /has no rollout/ });
  t.match(await promptc('release live app:shop --same-as nope'), { code: 1, stderr: /no app:shop with the label/ });

  t.match((await promptc('label site: old 1')).stdout, /^The label old points to version 1 of site:/);
  t.match((await promptc('label tag:shop/refund live --remove')).stdout, /^Removed/);
  for (const wrong of [
    'release live',
    'release live shop/refund',
    'release live tags:a/b',
    'release live a@1 --same-as b',
  ]) {
    t.equal((await promptc(wrong)).code, 2, wrong);
  }
});

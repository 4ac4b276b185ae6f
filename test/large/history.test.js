import { statSync } from 'node:fs';
import { join } from 'node:path';
import t from 'tap';
import { LIMITS } from '../../schemas/limits.ts';
import { service } from '../support/servers.js';
import { commandIn, connectedTo } from '../cli/promptc.js';

t.test('a store whose history and documents each exceed the body limit moves whole', async (t) => {
  const [from, to] = await Promise.all([service(t), service(t)]);
  // Three bytes a character, so that few characters pass the limit.
  const text = `${'語'.repeat(99)}\n`.repeat(9000);
  for (let n = 0; n < 7; n++) await from.ok('PUT', `/v1/prompts/p${n}`, { prompt: text, syntax: 'text' });
  await from.ok('PUT', '/v1/prompts/p0/labels/production', { version: 1 });

  const folder = t.testdir();
  await commandIn(folder, connectedTo(from))('export --history -o all.json');
  t.ok(statSync(join(folder, 'all.json')).size > 2 * LIMITS.bodyBytes);
  t.match(await commandIn(folder, connectedTo(to))('apply all.json --prune'), {
    code: 0,
    stdout: /The store is at revision 9\.\n$/,
  });
  const [before, after] = await Promise.all([from, to].map((each) => each.ok('GET', '/v1/config?history=true')));
  t.ok(JSON.stringify(before) === JSON.stringify(after));
});

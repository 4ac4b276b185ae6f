import { statSync } from 'node:fs';
import { join } from 'node:path';
import t from 'tap';
import { LIMITS } from '../../schemas/limits.ts';
import { needsServers, postgres, service } from '../support/servers.js';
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

t.test('10,000 apps are released, rolled out and taken back, and a second replica follows', needsServers, async (t) => {
  const env = { DATABASE_URL: (await postgres(t)).url };
  const [writer, reader] = await Promise.all([service(t, { env }), service(t, { env })]);
  const ids = Array.from({ length: 10_000 }, (_, index) => `app${index}`);
  const apply = (line, query = '') => {
    const agentInstructionAssistance = { enabled: true, jsonOnlyImperativeInstructionLine: { enabled: true, line } };
    const apps = ids.map((chatAppId) => ({ chatAppId, features: { agentInstructionAssistance } }));
    return writer.ok('POST', `/v1/config/apply${query}`, { apps });
  };
  const release = (version, percent) =>
    writer.ok('POST', '/v1/releases', {
      label: 'live',
      percent,
      documents: ids.map((id) => ({ kind: 'app', id, version })),
    });
  const served = async () => {
    const ask = (rolloutKey) =>
      reader.ok('POST', '/v1/compile', { chatAppId: 'app9999', prompt: '', label: 'live', rolloutKey });
    const answers = await Promise.all(ids.slice(0, 20).map(ask));
    return [...new Set(answers.map(({ prompt, stale }) => (stale ? 'stale' : prompt)))]
      .sort((a, b) => a.localeCompare(b))
      .join();
  };
  await apply('One', '?label=live');
  await apply('Two');
  t.equal(await served(), 'One');
  t.equal(await release(2, 50).then(served), 'One,Two');
  t.equal(await release(2, 100).then(served), 'Two');
  t.equal(await release(1).then(served), 'One');
});

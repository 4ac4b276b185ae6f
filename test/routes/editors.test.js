import t from 'tap';
import { releasing } from '../catalog/releasing.js';
import { api, bearer, onBothStores, tagRef } from '../support/api.js';

await t.test('an editor writes drafts, and nothing that goes live', async (t) => {
  const server = await api(t);
  const { ok, refusal } = server;
  const { release, releaseCall, tag, tagCall, app, store } = releasing(server);
  const editor = bearer((await ok('POST', '/v1/keys', { name: 'writer', role: 'editor' })).key);
  const may = ([method, path, body]) => t.resolves(ok(method, path, body, editor), `${method} ${path}`);
  const mayNot = async ([method, path, body], reason) =>
    t.match(await refusal(method, path, body, editor), new RegExp(`^403 forbidden: .*${reason}`));

  await may(['PUT', '/v1/prompts/draft', { prompt: 'One.' }]);
  await may(['POST', '/v1/config/apply', { prompts: [{ name: 'draft', prompt: 'Two.' }] }]);
  await may(['POST', '/v1/prompts/draft/rollback', { version: 1 }]);
  await may(['DELETE', '/v1/prompts/draft']);

  await tag('shop/card', 'One.');
  await app('shop', 'shop/card');
  await mayNot(tagCall('shop/card', 'Two.'), 'has no label, so this would go live at once');
  await mayNot(tagCall('shop/new', 'One.'), 'has no label');
  await mayNot(['DELETE', '/v1/apps/shop'], 'has no label');
  await may(tagCall('shop/card', 'One.'));
  await release('staging', 'tag:shop/card', { percent: 50 });
  await mayNot(tagCall('shop/card', 'Two.'), 'has no label');
  await release('staging', 'tag:shop/card');
  await release('staging', 'site:');
  await may(tagCall('shop/card', 'Two.'));
  await may(['PUT', '/v1/site', { features: {} }]);

  await store('main', 'Hi.', { tests: [{ name: 'runs', request: { chatAppId: 'shop' } }] });
  await release('production', 'main');
  await mayNot(tagCall('shop/card', 'Three.'), 'at "production", where a test of "main" reads it');
  await mayNot(['PUT', '/v1/site', {}], 'lacks the label "production"');
  await mayNot(tagCall('shop/card', 'Two.', { usageMode: 'global' }), 'lacks the label "production"');
  await release('production', 'tag:shop/card');
  await release('canary', 'app:shop');
  await mayNot(tagCall('shop/card', 'Three.'), 'lacks the label "canary"');
  await release('canary', 'tag:shop/card');
  await may(['POST', '/v1/config/apply', { tags: [{ ...tagRef('shop/card'), llmInstructionsMd: 'Three.' }] }]);

  await release('staging', 'main');
  await ok('PUT', '/v1/apps/untested', {});
  await release('staging', 'app:untested');
  await mayNot(['PUT', '/v1/apps/untested', { title: 'New' }], 'lacks the label "production"');

  await mayNot(tagCall('shop/card', 'Four.', {}, '?force=true'), 'force');
  await mayNot(['POST', '/v1/config/apply?label=staging', {}], 'label');
  await may(['POST', '/v1/config/apply?label=staging&dryRun=true', {}]);
  await may(releaseCall('production', 'tag:shop/card', { force: true }, '?dryRun=true'));

  const exported = await ok('GET', '/v1/config?history=true', undefined, editor);
  t.notMatch(JSON.stringify(exported), '"hash"');
  const { revision, at } = exported.history.at(-1);
  const body = { name: 'mine', role: 'admin', hash: '0'.repeat(64) };
  const entry = { revision: revision + 1, kind: 'key', id: 'k', action: 'create', version: 1, at, by: 'admin', body };
  await mayNot(['POST', '/v1/config/apply', { history: [entry] }], 'Restoring a history');
});

await onBothStores(t, async (t, { ok, refusal, all }) => {
  const { id, key } = await ok('POST', '/v1/keys?note=hired', { name: 'Zoë', role: 'admin' });
  const odd = 'Two lines,\n"quoted" & 図 \\';
  const workflow = { nodes: [{ name: 'n', type: 'instruction' }] };
  const writes = [
    ['PUT', '/v1/prompts/p', { prompt: 'One.', workflow }, odd],
    ['PATCH', '/v1/prompts/p/nodes/n', { instruction: 'x' }, 'patched'],
    ['POST', '/v1/prompts/p/rollback', { version: 1 }, 'undone'],
    ['PUT', '/v1/apps/p', {}, ''],
    ['PUT', '/v1/apps/p/labels/live', { version: 1 }, 'out'],
    ['DELETE', '/v1/apps/p/labels/live', undefined, 'in'],
    ['DELETE', '/v1/apps/p', undefined, 'gone'],
    ['POST', '/v1/config/apply', { apps: [{ chatAppId: 'q' }] }, 'applied'],
  ];
  for (const [method, path, body, note] of writes)
    await ok(method, `${path}?note=${encodeURIComponent(note)}`, body, bearer(key));
  await ok('DELETE', `/v1/keys/${id}?note=left`);

  const notes = async (query, limit) =>
    (await all(`/v1/changes?${query}`, limit)).map(({ note }) => note ?? '').reverse();
  t.strictSame(
    await notes('by=Zo%C3%AB', 3),
    writes.map(([, , , note]) => note),
  );
  t.strictSame(await notes('kind=label&id=p'), ['out', 'in']);
  t.strictSame(await notes('kind=key'), ['hired', 'left']);
  t.strictSame(await notes('id=p', 1), [odd, 'patched', 'undone', '', 'gone']);
  t.strictSame(await notes('id=p&kind=app&by=admin'), []);
  t.strictSame(
    (await all('/v1/prompts/p/versions')).map(({ meta }) => meta.note),
    ['undone', 'patched', odd],
  );
  const moves = await ok('GET', '/v1/changes?id=app:p/live&limit=2');
  t.strictSame(
    [moves.items.map(({ label }) => label), moves.nextCursor],
    [
      [
        { name: 'live', kind: 'app', id: 'p' },
        { name: 'live', kind: 'app', id: 'p', version: 1 },
      ],
      undefined,
    ],
  );

  for (const note of ['%00', '%1B[2J', 'x'.repeat(1001), 'a&note=b']) {
    t.match(await refusal('PUT', `/v1/apps/q?note=${note}`, { title: 'x' }), /^400 invalid_request: note: /);
  }
  for (const query of ['id=%00', 'by=%00', 'kind=tags']) t.match(await refusal('GET', `/v1/changes?${query}`), /^400/);
});

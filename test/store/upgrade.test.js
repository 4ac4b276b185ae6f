import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { brotliDecompressSync } from 'node:zlib';
import t from 'tap';
import { api, bearer, needsPostgres } from '../support/api.js';
import { postgres, service } from '../support/servers.js';

const fixture = (name) => fs.readFileSync(new URL(`released-0.1.0/${name}`, import.meta.url));
const exported = JSON.parse(fixture('export.json'));
const { viewerKey, compiles } = JSON.parse(fixture('answers.json'));

async function opensWhole(t, { ok, call, refusal, compile }) {
  t.equal(JSON.stringify(await ok('GET', '/v1/config?history=true')), JSON.stringify(exported));
  for (const { request, answer } of compiles) {
    const { body } = await call('POST', '/v1/compile', request, bearer(viewerKey));
    t.strictSame(body.code ?? body, answer);
  }
  t.strictSame((await ok('POST', '/v1/config/apply', exported)).changes, [], 'its old export is still its own');

  const broken = { promptRef: { name: 'broken', label: 'live' } };
  t.match(await refusal('POST', '/v1/compile', broken), /^422 missing_variable/);
  for (const name of ['part', 'a', 'b']) await ok('PUT', `/v1/prompts/${name}/labels/live`, { version: 1 });
  t.equal((await compile(broken)).prompt, 'AB', 'a label that was broken can be mended step by step');
  await ok('POST', '/v1/tags/shop/order/rollback', { version: 1 });
  t.match((await ok('GET', '/v1/changes')).items[0], { id: 'shop/order', version: 3, restoredFrom: 1 });

  const documents = [
    { kind: 'tag', id: 'shop/order', version: 2 },
    { kind: 'prompt', id: 'part' },
  ];
  t.match(await ok('POST', '/v1/releases', { label: 'live', documents, note: 'Upgraded' }), {
    moves: [{ from: 0, to: 2 }],
  });
  t.match(
    (await ok('GET', '/v1/changes?kind=label&by=admin')).items.map(({ label }) => label.name),
    ['live'],
  );
}

t.test('the data folder of 0.1.0', async (t) => {
  const folder = t.testdir();
  execFileSync('tar', ['-xf', '-', '-C', folder], { input: brotliDecompressSync(fixture('data-folder.tar.br')) });
  const server = await api(t, { env: { PROMPTC_DATA_DIR: folder } });
  await opensWhole(t, server);
  await server.stop();
});

t.test('the Postgres tables of 0.1.0', needsPostgres, async (t) => {
  const database = await postgres(t);
  fs.writeFileSync(join(database.folder, 'dump.sql'), fixture('postgres.sql'));
  await database.run('psql', '-Xq', '-v', 'ON_ERROR_STOP=1', '-f', 'dump.sql', database.url);
  const replica = await service(t, { env: { DATABASE_URL: database.url } });
  await opensWhole(t, await api(t, { env: { DATABASE_URL: database.url } }));

  const asOldReplica = database.run('psql', '-Xqc', 'select c.actor as by from promptc_changes c', database.url);
  await t.rejects(asOldReplica, /actor/, 'a replica of 0.1.0 can read no change that it might not understand');

  const clean = 'drop table promptc_changes, promptc_migrations';
  await database.run('psql', '-Xq1', '-c', clean, '-f', 'dump.sql', database.url);
  const { body } = await replica.call('PUT', '/v1/apps/late', {});
  t.match(body.detail, /older release's tables\. Restart a replica/, 'restored under a running replica');
});

t.test('the export of 0.1.0', async (t) => {
  const server = await api(t);
  await server.ok('POST', '/v1/config/apply', exported);
  await opensWhole(t, server);
});

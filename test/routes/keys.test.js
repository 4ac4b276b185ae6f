import t from 'tap';
import { api, bearer, operationsOf } from '../support/api.js';

const { document, log, call, ok, refusal, all, compile } = await api(t);
const issue = (name, role, headers) => ok('POST', '/v1/keys', { name, role }, headers);
const keys = {};
const ROLES = ['compile', 'viewer', 'editor', 'admin'];
for (const role of ROLES) keys[role] = (await issue(`the ${role}`, role)).key;

function leastRoleFor({ method, path }) {
  if (/\/(?:compile|lint|verify|feed)$/.test(path)) return 'compile';
  if (/^\/v1\/(?:keys|releases)|\/labels\/\{label\}$/.test(path)) return 'admin';
  return method === 'GET' || path === '/v1/test' ? 'viewer' : 'editor';
}
const rolesFor = (operation) => ROLES.slice(ROLES.indexOf(leastRoleFor(operation)));

await t.test('every route but the probes needs a key, by role', async (t) => {
  const operations = operationsOf(document);
  const open = operations.filter(({ security }) => security.length === 0);
  t.strictSame(
    open.map(({ path }) => path),
    ['/healthz', '/readyz'],
  );
  for (const operation of operations.filter((each) => !open.includes(each))) {
    const send = (headers) => call(operation.method, operation.path.replace(/\{\w+\}/g, 'x'), undefined, headers);
    const strangers = ['', 'Bearer', 'Bearer wrong', `Basic ${keys.admin}`, keys.admin, `Bearer ${keys.admin}x`];
    const refusals = await Promise.all(strangers.map((authorization) => send({ authorization })));
    const admitted = [];
    for (const [role, key] of Object.entries(keys)) {
      if (![401, 403].includes((await send(bearer(key))).status)) admitted.push(role);
    }
    t.strictSame(
      {
        strangers: refusals.map(({ status, headers }) => `${status} ${headers.get('www-authenticate')}`),
        admitted,
        documented: /Needs the `(\w+)` role(?:, or `viewer` for a dry run)?\.$/.exec(operation.description)[1],
      },
      {
        strangers: strangers.map(() => '401 Bearer'),
        admitted: rolesFor(operation),
        documented: rolesFor(operation)[0],
      },
      operation.operationId,
    );
  }
});

await t.test('a replay needs the viewer role', async (t) => {
  for (const route of ['/v1/compile', '/v1/lint']) {
    t.equal(
      await refusal('POST', route, { prompt: '', revision: 1 }, bearer(keys.compile)),
      '403 forbidden: A compile at a past revision needs the viewer role, and this key has the compile role. Use another key.',
    );
  }
  t.equal((await compile({ prompt: '', revision: 1 }, bearer(keys.viewer))).revision, 1);
  await compile({ prompt: '', revision: null }, { authorization: `bearer  ${keys.compile}` });
});

await t.test('a dry run needs the viewer role, and no way of asking for one writes', async (t) => {
  const apply = (query, role) =>
    call('POST', `/v1/config/apply${query}`, { apps: [{ chatAppId: 'plan' }] }, bearer(keys[role]));
  t.match((await apply('?dryRun=true&prune=true', 'viewer')).body.changes, [{ id: 'plan', action: 'create' }]);
  t.match((await apply('?dryRun=true', 'compile')).body, { code: 'forbidden', detail: /^A dry run needs the viewer/ });
  for (const query of ['', '?dryRun=false', '?dryRun=', '?dryRun=0', '?dryrun=true', '?dryRun=true&dryRun=false']) {
    t.equal((await apply(query, 'viewer')).status, 403, query);
  }
  t.match(await refusal('PUT', '/v1/apps/plan?dryRun=true', {}, bearer(keys.viewer)), /^403/);
  t.match(await refusal('GET', '/v1/apps/plan'), /^404/);
});

await t.test('the audit log tells keys of one name apart', async (t) => {
  const [old, rotated] = [await issue('deploy', 'admin'), await issue('deploy', 'admin')];
  await ok('PUT', '/v1/apps/rotated', {}, bearer(old.key));
  await ok('DELETE', `/v1/keys/${old.id}`, undefined, bearer(rotated.key));
  const { items } = await ok('GET', '/v1/changes?limit=3');
  t.strictSame(
    items.map(({ id, action, by, keyId, name, role }) => [id, action, by, keyId, name, role]),
    [
      [old.id, 'delete', 'deploy', rotated.id, 'deploy', 'admin'],
      ['rotated', 'create', 'deploy', old.id, undefined, undefined],
      [rotated.id, 'create', 'admin', undefined, 'deploy', 'admin'],
    ],
  );
  t.match(await refusal('POST', '/v1/keys', { name: 'admin', role: 'viewer' }), /^409 in_use: .* server's own key/);
});

await t.test('the life of a key', async (t) => {
  const made = await call('POST', '/v1/keys', { name: 'Zoë (deploy)', role: 'admin' });
  const { key, ...listed } = made.body;
  t.strictSame([made.status, made.headers.get('cache-control')], [201, 'no-store']);
  t.strictSame(
    (await all('/v1/keys', 2)).find(({ id }) => id === listed.id),
    listed,
  );
  t.strictSame(await ok('GET', '/v1/me', undefined, bearer(key)), {
    name: 'Zoë (deploy)',
    role: 'admin',
    keyId: listed.id,
  });
  t.equal((await ok('PUT', '/v1/apps/hers', {}, bearer(key))).meta.updatedBy, 'Zoë (deploy)');

  await ok('DELETE', `/v1/keys/${listed.id}`, undefined, bearer(key));
  t.equal(
    await refusal('GET', '/v1/site', undefined, bearer(key)),
    '401 unauthorized: This key is unknown or revoked. Send a current one.',
  );
  t.match(await refusal('DELETE', `/v1/keys/${listed.id}`), /^404 not_found/);
  t.notOk((await all('/v1/keys')).some(({ id }) => id === listed.id));
  t.strictSame(
    (await ok('GET', '/v1/changes?limit=3')).items.map(({ kind, id, action, by }) => [kind, id, action, by]),
    [
      ['key', listed.id, 'delete', 'Zoë (deploy)'],
      ['app', 'hers', 'create', 'Zoë (deploy)'],
      ['key', listed.id, 'create', 'admin'],
    ],
  );
  t.notOk(JSON.stringify(await ok('GET', '/v1/config?history=true')).includes(key), 'the secret is not stored');
  t.notOk(log().includes(key), 'or logged');
});

await t.test('names and roles are checked', async (t) => {
  for (const name of ['', 'a\nb', 'a\0', '\u001B[31m', '\uD800', 'x'.repeat(129)]) {
    t.match(await refusal('POST', '/v1/keys', { name, role: 'viewer' }), /^400 invalid_request: name: /);
  }
  t.equal(
    await refusal('POST', '/v1/keys', { name: 'a', role: 'root' }),
    '400 invalid_request: role: expected one of "compile"|"viewer"|"editor"|"admin"',
  );
});

await t.test("only an admin's export holds key hashes, and a hash is not a key", async (t) => {
  const bodies = async (key) =>
    (await ok('GET', '/v1/config?history=true', undefined, bearer(key))).history
      .filter(({ kind, action }) => kind === 'key' && action === 'create')
      .map(({ body }) => body);
  const stored = await bodies(keys.admin);
  t.match(stored[0], { name: 'compile', role: 'compile', hash: /^[0-9a-f]{64}$/ });
  t.strictSame(
    await bodies(keys.viewer),
    stored.map(() => null),
  );
  t.match(await refusal('POST', '/v1/compile', { prompt: '' }, bearer(stored[0].hash)), /^401/);
});

await t.test('metrics count what happened, under labels that callers cannot add to', async (t) => {
  const read = async () => {
    const lines = (await ok('GET', '/metrics')).split('\n').filter((line) => line.startsWith('promptc_'));
    return new Map(lines.map((line) => line.split(' ')).map(([series, value]) => [series, Number(value)]));
  };
  const traffic = async (name) => {
    await ok('PUT', `/v1/apps/${name}`, {});
    await compile({ chatAppId: name, prompt: `{{${name}}}` });
    await call('POST', '/v1/compile', { chatAppId: `${name}-not`, prompt: '' });
    await call('GET', `/${name}`);
    await call('GET', '/v1/site', undefined, bearer(name));
    return compile({ chatAppId: name, prompt: '' });
  };
  await traffic('first');
  const before = await read();
  const { revision } = await traffic('second');
  const after = await read();
  t.strictSame(new Set(after.keys()), new Set(before.keys()));
  for (const [series, rise] of [
    ['promptc_request_duration_seconds_count{operation="compile",status="200"}', 2],
    ['promptc_request_duration_seconds_count{operation="other",status="404"}', 1],
    ['promptc_prompt_tokens_count', 2],
    ['promptc_warnings_total{code="unresolved_variable"}', 1],
    ['promptc_errors_total{code="unknown_app"}', 1],
    ['promptc_errors_total{code="unauthorized"}', 1],
    ['promptc_cache_results_total{result="memory"}', 1],
    ['promptc_cache_results_total{result="miss"}', 1],
  ]) {
    t.equal(after.get(series) - before.get(series), rise, series);
  }
  t.equal(after.get('promptc_revision'), revision);
  t.ok(after.has('promptc_lease_age_seconds'));
});

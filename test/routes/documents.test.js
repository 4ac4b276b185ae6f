import t from 'tap';
import { api, enabling, tagRef, withoutMeta } from '../support/api.js';

const { call, ok, refusal, all, revision } = await api(t);

await t.test('a new store holds an empty site and four tags that are not global', async (t) => {
  t.strictSame(withoutMeta(await ok('GET', '/v1/site')), {});
  t.strictSame(
    (await all('/v1/tags')).map(({ scope, tag, usageMode, meta }) => [scope, tag, usageMode, meta.revision]),
    ['chart', 'download', 'image', 'prompt'].map((tag) => ['builtin', tag, undefined, 1]),
  );
  t.strictSame(await ok('GET', '/v1/apps'), { items: [] });
  for (const tag of await all('/v1/tags')) await ok('PUT', `/v1/tags/builtin/${tag.tag}`, tag);
  t.equal(await revision(), 1, 'writing them back changes nothing');
});

for (const [path, ids, first, second] of [
  ['/v1/tags/shop/order', { scope: 'shop', tag: 'order' }, { tagTitle: 'Orders', priority: 1 }, { disabled: true }],
  ['/v1/apps/shop.v2', { chatAppId: 'shop.v2' }, { title: 'Shop', features: {} }, { features: enabling() }],
  ['/v1/prompts/greet', { name: 'greet' }, { prompt: 'Hi', description: 'Short' }, { prompt: 'Hello' }],
]) {
  await t.test(`the life of ${path}`, async (t) => {
    const start = await revision();
    const created = await call('PUT', path, first);
    t.equal(created.status, 201);
    t.equal(created.headers.get('etag'), '"1"');
    t.strictSame(withoutMeta(created.body), { ...ids, ...first }, 'no default is filled in');
    t.hasStrict(created.body.meta, { version: 1, revision: start + 1, updatedBy: 'admin' });

    const read = await call('GET', path);
    t.strictSame([read.body, read.headers.get('etag')], [created.body, '"1"']);
    const reordered = Object.fromEntries(Object.entries({ ...read.body, meta: { version: 9 } }).reverse());
    const same = await call('PUT', path, reordered);
    t.strictSame([same.status, same.body], [200, created.body], 'the same fields in any order make no version');

    const replaced = await call('PUT', path, second);
    t.strictSame([replaced.status, withoutMeta(replaced.body)], [200, { ...ids, ...second }]);
    t.hasStrict(replaced.body.meta, { version: 2, revision: start + 2 });

    const [field] = Object.keys(ids);
    t.equal(
      await refusal('PUT', path, { ...second, [field]: 'other' }),
      `400 invalid_request: ${field}: must match "${ids[field]}" in the path, or be left out`,
    );

    t.equal((await call('DELETE', path)).status, 204);
    for (const method of ['GET', 'DELETE']) t.match(await refusal(method, path), /^404 not_found: There is no /);
    const again = await call('PUT', path, first);
    t.strictSame([again.status, again.body.meta.version], [201, 3], 'a deletion takes no version number');
    await ok('DELETE', path);
  });
}

await t.test('inert tag fields and free-form JSON come back as written', async (t) => {
  const text =
    '{"scope":"a","tag":"inert","llmInstructionsMd":"nul \\u0000, lone \\ud800, CRLF \\r\\n","description":"d",' +
    '"widget":{"z":1,"__proto__":{"a":null},"constructor":[1.5]},"canBeGeneratedByTool":true,"dontCacheThis":false,' +
    '"legacyTagName":"old","createdBy":"x","lastUpdatedBy":"y","createDate":"2024-01-01","lastUpdate":"later"}';
  await ok('PUT', '/v1/tags/a/inert', text);
  t.equal(JSON.stringify(withoutMeta(await ok('GET', '/v1/tags/a/inert'))), text);
  t.equal(JSON.stringify(withoutMeta((await all('/v1/tags/a/inert/versions'))[0])), text, 'also from the database');
});

await t.test('ids', async (t) => {
  for (const id of ['constructor', 'toString', 'versions', 'compile', '0', 'x'.repeat(128)]) {
    t.match(await refusal('POST', '/v1/compile', { chatAppId: id, prompt: '' }), /^404 unknown_app/);
    t.equal((await call('PUT', `/v1/apps/${id}`, {})).status, 201);
    t.equal((await ok('GET', `/v1/apps/${id}`)).chatAppId, id);
    await ok('DELETE', `/v1/apps/${id}`);
  }
  for (const id of ['__proto__', '-a', 'a%20b', 'a%2Fb', 'a%00', 'a%0A', '%C3%A9', 'x'.repeat(129)]) {
    t.match(await refusal('PUT', `/v1/apps/${id}`, {}), /^400 invalid_request: chatAppId: use 1 to 128 letters/);
  }
  t.match(await refusal('PUT', '/v1/tags/a.b/c', {}), /^400 invalid_request: scope: /);
  t.match(await refusal('PUT', '/v1/tags/a/b.c', {}), /^400 invalid_request: tag: /);
});

await t.test('preconditions', async (t) => {
  const path = '/v1/apps/guarded';
  t.match(
    await refusal('PUT', path, {}, { 'if-match': '*' }),
    /^412 version_conflict: The document does not exist now/,
  );
  await ok('PUT', path, {}, { 'if-none-match': '*' });
  t.match(await refusal('PUT', path, {}, { 'if-none-match': '*' }), /^412/);
  for (const [index, etag] of ['"1"', 'W/"2"', '3', '"1", "4"', '*'].entries()) {
    t.equal((await ok('PUT', path, { title: etag }, { 'if-match': etag })).meta.version, index + 2);
  }
  for (const [method, route, body] of [
    ['PUT', path, {}],
    ['DELETE', path],
    ['POST', `${path}/rollback`, { version: 1 }],
  ]) {
    t.equal(
      await refusal(method, route, body, { 'if-match': '"1"' }),
      '412 version_conflict: The document is now at version 6, written by "admin". Read it again, and make your change to that.',
    );
  }
  const racers = await Promise.all(['a', 'b', 'c'].map((title) => call('PUT', path, { title }, { 'if-match': '"6"' })));
  t.equal(racers.filter(({ status }) => status === 200).length, 1, 'one of three racing writers wins');
  await ok('DELETE', path, undefined, { 'if-match': '"7"' });
});

await t.test('paging and search', async (t) => {
  const apps = Array.from({ length: 105 }, (_, index) => ({ chatAppId: `p${100 + index}` }));
  apps[7].title = 'Größe 100%';
  await ok('POST', '/v1/config/apply', { apps: apps.toReversed() });
  const ids = (items) => items.map(({ chatAppId }) => chatAppId);

  const first = await ok('GET', '/v1/apps');
  t.strictSame(ids(first.items), ids(apps.slice(0, 100)));
  for (const limit of [7, 104, 105]) t.strictSame(ids(await all('/v1/apps', limit)), ids(apps));
  t.notOk('nextCursor' in (await ok('GET', '/v1/apps?limit=105')));

  await ok('DELETE', '/v1/apps/p199');
  await ok('PUT', '/v1/apps/p0', {});
  const rest = await ok('GET', `/v1/apps?cursor=${first.nextCursor}`);
  t.strictSame(ids(rest.items), ids(apps.slice(100)), 'writes between pages skip and repeat nothing');

  t.strictSame(ids(await all(`/v1/apps?q=${encodeURIComponent('GRÖßE 100%')}`)), ['p107']);
  t.strictSame(ids(await all('/v1/apps?q=P20', 2)), ids(apps.slice(100)));
  t.strictSame(await all('/v1/apps?q=.*'), []);

  for (const [route, detail] of [
    ['/v1/apps?limit=0', 'limit: expected number to be >=1'],
    ['/v1/apps?limit=1001', 'limit: expected number to be <=1000'],
    ['/v1/apps?limit=many', 'limit: expected number'],
    ['/v1/apps?limt=1', 'limt: unknown field; did you mean "limit"?'],
    ['/v1/apps?cursor=junk', 'cursor: not a cursor of this list; send the nextCursor of the page before'],
    [
      `/v1/changes?cursor=${first.nextCursor}`,
      'cursor: not a cursor of this list; send the nextCursor of the page before',
    ],
  ]) {
    t.equal(await refusal('GET', route), `400 invalid_request: ${detail}`);
  }
});

await t.test('a tag must exist to be enabled, and stays while it is', async (t) => {
  const features = enabling('ref/card');
  const phases = [{ name: 'p', append: '', tagsEnabled: [tagRef('ref/card')] }];
  const users = [
    ['/v1/site', { features }, {}],
    ['/v1/apps/user', { features }, {}],
    ['/v1/prompts/user', { prompt: '', phases }, { prompt: '' }],
  ];
  for (const [path, body] of users) t.match(await refusal('PUT', path, body), /^422 unknown_tag: .*ref\/card/);
  await ok('PUT', '/v1/apps/user', { features: { tags: { tagsDisabled: [tagRef('ref/card')] } } });

  await ok('PUT', '/v1/tags/ref/card', {});
  for (const [path, body] of users) await ok('PUT', path, body);
  await ok('PUT', '/v1/prompts/user/labels/live', { version: 1 });
  t.equal(
    await refusal('DELETE', '/v1/tags/ref/card'),
    '409 in_use: The tag "ref/card" is used by the site, app "user", prompt "user", prompt "user" at label "live". Remove it there first.',
  );
  for (const [path, , body] of users) await ok('PUT', path, body);
  t.match(await refusal('DELETE', '/v1/tags/ref/card'), /used by prompt "user" at label "live"\./);
  await ok('DELETE', '/v1/prompts/user/labels/live');
  await ok('DELETE', '/v1/tags/ref/card');

  t.match(await refusal('PUT', '/v1/prompts/user/labels/live', { version: 1 }), /^422 unknown_tag/);
  t.match(await refusal('POST', '/v1/apps/user/rollback', { version: 2 }), /^422 unknown_tag/);
});

await t.test('documents are checked when written', async (t) => {
  const before = await revision();
  const cycle = { nodes: [{ name: 'a', type: 'instruction', defaultExit: 'a' }] };
  for (const [path, body, expected] of [
    ['/v1/tags/a/b', { llmInstructionsMd: 'x </TAG-instructions>' }, /^400 .*llmInstructionsMd: may not contain/],
    ['/v1/tags/a/b', { tagTitle: 'a\nb' }, /^400 invalid_request: tagTitle: must be one line$/],
    ['/v1/apps/a', { features: { tags: { tagsProhibited: [] } } }, /^400 .*tagsProhibited: only the site/],
    ['/v1/apps/a', { features: { agentInstructionAssistance: {} } }, /^400 .*enabled: required unless inherit/],
    ['/v1/prompts/a', {}, /^400 invalid_request: prompt: required, unless there is a chat$/],
    ['/v1/prompts/a', { prompt: '', state: {} }, /^400 invalid_request: state: unknown field/],
    ['/v1/prompts/a', { prompt: '', partials: { p: '{% if x %}' } }, /^422 foreign_syntax/],
    ['/v1/prompts/a', { prompt: '', workflow: cycle }, /^422 invalid_workflow: .*"a"/],
    ['/v1/apps/a?dryRun=true', {}, /^400 invalid_request: dryRun: unknown field/],
  ]) {
    t.match(await refusal('PUT', path, body), expected);
  }
  const phases = [{ name: 'late', when: { never: true }, append: 'a\n {{#if x}}' }];
  t.hasStrict((await call('PUT', '/v1/prompts/a', { prompt: '', phases })).body, {
    code: 'template_syntax',
    line: 2,
    column: 2,
    field: ['phases', 0, 'append'],
  });
  t.equal(await revision(), before);
  t.equal((await call('PUT', '/v1/prompts/a', { prompt: '{% if x %}{{#a}}', syntax: 'text' })).status, 201);
});

await t.test('the order of keys makes a version only where the model sees it', async (t) => {
  const [ab, ba] = [
    { a: '1', b: '2' },
    { b: '2', a: '1' },
  ];
  const versionOf = async (map, o) => {
    const body = { prompt: '{{o}}', partials: map, phases: [{ name: 'p', when: map, append: '' }], defaults: { o } };
    return (await ok('PUT', '/v1/prompts/ordered', body)).meta.version;
  };
  t.strictSame([await versionOf(ab, ab), await versionOf(ba, ab), await versionOf(ba, ba)], [1, 1, 2]);
  for (const fields of [(o) => ({ outputSchema: o }), (o) => ({ tools: [{ name: 'f', parameters: o }] })]) {
    const stored = async (o) => (await ok('PUT', '/v1/prompts/ordered', { prompt: '', ...fields(o) })).meta.version;
    t.equal((await stored(ab)) + 1, await stored(ba));
  }
});

await t.test('a whole call is stored, checked, released and rolled back as one', async (t) => {
  const path = '/v1/prompts/whole';
  const first = {
    model: 'gpt-4o',
    chat: [{ role: 'user', content: '{{> asked}}' }],
    turn: 'Now.',
    tools: [{ name: 'find' }],
  };
  for (const [fields, expected] of [
    [{ chat: [{ role: 'user', content: '{{#a}}' }] }, /^422 template_syntax: In chat entry 0, line 1/],
    [{ turn: { template: '{{a}' } }, /^422 template_syntax: In the turn, line 1/],
    [{ phases: [{ name: 'p', append: '', toolsEnabled: ['fnid'] }] }, /^422 unknown_tool/],
    [{ workflow: { nodes: [{ name: 'g', type: 'generate', template: 'T' }] } }, /^400 invalid_request: turn:/],
  ]) {
    t.match(await refusal('PUT', path, { ...first, ...fields }), expected);
  }
  await ok('PUT', '/v1/prompts/asked', { prompt: 'Q' });
  await ok('PUT', path, first);
  t.match(await refusal('PUT', `${path}/labels/live`, { version: 1 }), /^422 broken_release.*asked/);
  t.match(await refusal('DELETE', '/v1/prompts/asked'), /^409 in_use/);

  const compiled = (ref) => ok('POST', '/v1/compile', { promptRef: { name: 'whole', ...ref } });
  const { request } = await compiled();
  t.hasStrict(request, {
    model: 'gpt-4o',
    messages: [{ content: 'Now.' }, { content: 'Q' }],
    tools: [{ type: 'function' }],
  });
  await ok('PUT', path, { prompt: 'P', model: 'gemini-2.5-flash', format: 'gemini' });
  t.hasStrict(await compiled(), { model: 'gemini-2.5-flash', format: 'gemini' });
  t.strictSame((await compiled({ version: 1 })).request, request);
  await ok('POST', `${path}/rollback`, { version: 1 });
  t.strictSame((await compiled()).request, request);
});

await t.test('an integer that parsing has rounded is not stored, unless it is only a bound', async (t) => {
  const ID = '1234567890123456789';
  const phase = (when) => `{"prompt":"","phases":[{"name":"p","append":"","priority":${ID},"when":${when}}]}`;
  const [prompt, tag] = ['/v1/prompts/ids', '/v1/tags/shop/ids'];
  for (const [path, body, field] of [
    [prompt, `{"prompt":"","defaults":{"gt":[${ID}]}}`, 'defaults.gt.0'],
    [prompt, phase(`{"id":${ID}}`), 'phases.0.when.id'],
    [prompt, phase(`[{"gt":${ID}${ID}}]`), 'phases.0.when.0.gt'],
    [prompt, phase(`{"id":{"not":{"in":[1,${ID}]}}}`), 'phases.0.when.id.not.in.1'],
    [prompt, `{"prompt":"","providerOptions":{"openai":{"seed":${ID}}}}`, 'providerOptions.openai.seed'],
    [prompt, `{"prompt":"","tools":[{"name":"f","parameters":{"const":${ID}}}]}`, 'tools.0.parameters.const'],
    [tag, `{"widget":{"id":-${ID}}}`, 'widget.id'],
    [tag, `{"contentSchema":{"const":${ID}}}`, 'contentSchema.const'],
  ]) {
    t.match(await refusal('PUT', path, body), `422 unsafe_integer: ${field} is an integer past 2^53`);
  }
  await ok('PUT', prompt, phase(`{"id":{"gt":${ID},"not":{"gte":1e308}}}`));
  await ok('PUT', tag, '{"contentSchema":{"maximum":9223372036854775807,"minimum":-1e308}}');
});

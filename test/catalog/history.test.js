import t from 'tap';
import { enabling, onBothStores, withoutMeta } from '../support/api.js';

await onBothStores(t, async (t, { call, ok, refusal, compile, revision, all }) => {
  const store = (name, prompt, fields) => ok('PUT', `/v1/prompts/${name}`, { prompt, ...fields });
  const storeAll = (prompts) =>
    ok('POST', '/v1/config/apply', { prompts: Object.entries(prompts).map(([name, prompt]) => ({ name, prompt })) });
  const label = (name, version) => ok('PUT', `/v1/prompts/${name}/labels/live`, { version });
  const unlabel = (name) => ok('DELETE', `/v1/prompts/${name}/labels/live`);
  const text = async (promptRef, fields) => (await compile({ promptRef, ...fields })).prompt;
  const refused = (promptRef, fields) => refusal('POST', '/v1/compile', { promptRef, ...fields });

  await t.test('a request replaces stored fields, and merges defaults and partials', async (t) => {
    await store('merged', '{{a}}{{b}} {{> p}}{{> q}} {{c}}', {
      defaults: { a: 1, b: 2 },
      partials: { p: 'P', q: 'Q' },
      onMissing: 'keep',
      phases: [{ name: 'stored', append: 'S' }],
    });
    const ref = { name: 'merged' };
    t.hasStrict(await compile({ promptRef: ref }), { prompt: '12 PQ {{c}}\n\nS', promptVersion: 1 });
    t.equal(await text(ref, { defaults: { b: 3 }, partials: { q: 'R' }, onMissing: 'empty', phases: [] }), '13 PR ');
    t.equal(await text(ref, { state: { a: 'x', c: 'y' }, phases: null }), 'x2 PQ y\n\nS');
    t.match(await refused({ name: 'nope' }), /^404 unknown_prompt: There is no prompt "nope"/);
    t.match(await refused({ ...ref, version: 2 }), /^404 unknown_prompt: The prompt "merged" has no version 2/);
    t.match(await refused({ ...ref, label: 'constructor' }), /^404 unknown_prompt: .* has no label "constructor"/);
  });

  await t.test('a label is a revision, not a version', async (t) => {
    await store('greet', 'one');
    const { meta } = await store('greet', 'two');
    const moved = { name: 'greet', label: 'live', version: 1, revision: meta.revision + 1 };
    t.strictSame(await label('greet', 1), moved);
    t.strictSame(await label('greet', 1), moved, 'repeating it changes nothing');
    t.strictSame((await ok('GET', '/v1/prompts/greet')).meta, { ...meta, labels: { live: 1 } });
    t.hasStrict(await compile({ promptRef: { name: 'greet', label: 'live' } }), { prompt: 'one', promptVersion: 1 });
    t.equal(await text({ name: 'greet' }), 'two');
    t.match(await refusal('PUT', '/v1/prompts/greet/labels/live', { version: 3 }), /^404 not_found: .* no version 3/);
    t.match(await refusal('PUT', '/v1/prompts/nope/labels/live', { version: 1 }), /^404 not_found/);
    t.match(await refusal('PUT', '/v1/prompts/greet/labels/live', { version: 2 }, { 'if-match': '"1"' }), /^412/);
    t.match(await refusal('DELETE', '/v1/prompts/greet/labels/other'), /^404 not_found: .* no label "other"/);

    await unlabel('greet');
    await ok('DELETE', '/v1/prompts/greet');
    for (const ref of [{}, { label: 'live' }, { version: 1 }]) {
      t.match(await refused({ name: 'greet', ...ref }), /^404 unknown_prompt: There is no prompt/);
    }
    await store('greet', 'three');
    t.equal(await text({ name: 'greet', version: 1 }), 'one');
  });

  await t.test('a label moves only from where its mover saw it', async (t) => {
    for (const prompt of ['one', 'two', 'three']) await store('race', prompt);
    const path = '/v1/prompts/race/labels/live';
    t.match(await refusal('PUT', path, { version: 1, from: 2 }), /^412 version_conflict: .*"live" does not exist now/);
    await ok('PUT', path, { version: 1, from: 0 });
    t.match(await refusal('PUT', path, { version: 2, from: 0 }), /^412 .* now points to version 1, set by "admin"/);

    const moves = [2, 3].map((version) => ({ version, from: 1 }));
    const statuses = await Promise.all(moves.map(async (move) => (await call('PUT', path, move)).status));
    t.strictSame(new Set(statuses), new Set([200, 412]), 'one of two moves at once wins');
    const winner = moves[statuses.indexOf(200)];
    t.strictSame((await ok('GET', '/v1/prompts/race')).meta.labels, { live: winner.version });
    t.match(await ok('PUT', path, winner), { version: winner.version }, 'and may be retried');
  });

  await t.test('If-None-Match: * sets only a new label', async (t) => {
    const create = (version) => call('PUT', '/v1/prompts/race/labels/new', { version }, { 'if-none-match': '*' });
    t.equal((await create(1)).status, 200);
    t.match((await create(2)).body, { status: 412, detail: /"new" now points to version 1/ });
  });

  await t.test('partials follow the label, or the time of the version', async (t) => {
    await storeAll({ top: 'top1 {{> mid}}', mid: 'mid1 {{> leaf}}', leaf: 'leaf1' });
    await store('leaf', 'leaf2');
    await storeAll({ top: 'top2 {{> mid}}', mid: 'mid2 {{> leaf}}' });
    await store('leaf', 'leaf3');
    t.equal(await text({ name: 'top' }), 'top2 mid2 leaf3');
    t.equal(await text({ name: 'top', version: 1 }), 'top1 mid1 leaf1');
    t.equal(await text({ name: 'top', version: 2 }), 'top2 mid2 leaf2');
    t.equal(await text({ name: 'top', version: 1 }, { partials: { mid: 'mine {{> leaf}}' } }), 'top1 mine leaf1');

    const live = { name: 'top', label: 'live' };
    await label('leaf', 2);
    await label('mid', 1);
    await label('top', 2);
    t.equal(await text(live), 'top2 mid1 leaf2');
    for (const onMissing of ['error', 'keep', 'empty']) {
      const fields = { onMissing, partials: { mid: '{{> merged}}' } };
      t.match(await refused(live, fields), /^422 missing_variable: .*"merged" has no label "live"/);
    }

    await store('mid', 'mid3');
    await label('mid', 3);
    await unlabel('leaf');
    await ok('DELETE', '/v1/prompts/leaf');
    t.equal(await text({ name: 'top', version: 1 }), 'top1 mid1 leaf1', 'after the partial is deleted');
    await store('top', 'top3 {{> leaf}}');
    await store('leaf', '{{leaf4}}', { syntax: 'text' });
    t.equal(await text({ name: 'top', version: 2 }), 'top2 mid2 leaf2', 'and made again');
    t.match(await refused({ name: 'top', version: 3 }), /^422 missing_variable/, 'it did not exist then');
    t.equal(await text({ name: 'top' }), 'top3 {{leaf4}}', 'a partial is read in its own syntax');
  });

  await t.test('a version keeps its partials when a request changes its syntax', async (t) => {
    await store('piece', 'P1');
    await store('plain', '[{{> piece}}]', { syntax: 'text' });
    await store('piece', 'P2');
    t.equal(await text({ name: 'plain', version: 1 }, { syntax: 'template', onMissing: 'empty' }), '[P1]');
  });

  await t.test("an included prompt's own partials do not free a stored one", async (t) => {
    await store('inner', 'stored');
    await store('middle', '{{> inner}}', { partials: { inner: 'own' } });
    await store('outer', '[{{> middle}}]');
    t.equal(await text({ name: 'outer' }), '[stored]');
    t.match(await refusal('DELETE', '/v1/prompts/inner'), /^409 in_use: .* used by prompt "outer"\. /);
    for (const name of ['inner', 'middle', 'outer']) await label(name, 1);
    await store('outer', '[{{> middle}}]', { partials: { inner: 'outer' } });
    t.match(await refusal('DELETE', '/v1/prompts/inner/labels/live'), /^409 in_use: .* is needed by "outer"\. /);
    await label('outer', 2);
    await unlabel('inner');
    t.equal((await call('DELETE', '/v1/prompts/inner')).status, 204);
  });

  await t.test('a node patch changes parameters only', async (t) => {
    const nodes = [
      { name: 'a/b ü', type: 'instruction', instruction: 'Old', outputName: 'tone', defaultExit: 'say', priority: 1 },
      { name: 'say', type: 'generate', template: '{{slot.tone}}' },
    ];
    await store('flow', 'System', { workflow: { nodes } });
    await label('flow', 1);
    const path = `/v1/prompts/flow/nodes/${encodeURIComponent('a/b ü')}`;
    const patch = { instruction: { default: 'New', de: 'Neu' }, outputName: 'tone', priority: null };
    const { body, headers } = await call('PATCH', path, patch);
    const { priority: _priority, ...patched } = { ...nodes[0], ...patch };
    t.strictSame(body.workflow.nodes, [patched, nodes[1]]);
    t.strictSame([body.meta.version, body.meta.labels, headers.get('etag')], [2, { live: 1 }, '"2"']);
    t.equal((await ok('PUT', '/v1/prompts/flow', body)).meta.version, 2);
    t.equal((await compile({ promptRef: { name: 'flow' }, locale: 'de' })).turn.text, 'Neu');
    t.equal((await compile({ promptRef: { name: 'flow', label: 'live' } })).turn.text, 'Old');

    for (const structural of [{ outputName: 'x' }, { defaultExit: '' }, { name: 'x' }, { type: 'branch' }]) {
      t.match(await refusal('PATCH', path, { instruction: 'x', ...structural }), /^422 param_not_mutable/);
    }
    t.match(await refusal('PATCH', path, { template: 'x' }), /^400 invalid_request: template: unknown field/);
    t.match(await refusal('PATCH', '/v1/prompts/flow/nodes/say', { template: '{{#a}}' }), /^422 template_syntax/);
    t.match(await refusal('PATCH', '/v1/prompts/flow/nodes/nope', {}), /^404 not_found: .* no node "nope"/);
    t.match(await refusal('PATCH', path, {}, { 'if-match': '"1"' }), /^412/);
    t.equal((await ok('PATCH', path, {})).meta.version, 2);
  });

  const lastEntries = async (limit) =>
    (await ok('GET', `/v1/changes?limit=${limit}`)).items.map(({ action, restoredFrom }) =>
      restoredFrom ? `${action} from ${restoredFrom}` : action,
    );
  for (const [path, first, second] of [
    ['/v1/site', {}, { features: { tags: { enabled: true } } }],
    ['/v1/tags/roll/back', { tagTitle: 'nul \0 lone \uD800' }, {}],
    ['/v1/apps/back', { title: 'One' }, { title: 'Two' }],
    ['/v1/prompts/back', { prompt: 'One', defaults: { z: 1, a: 2 } }, { prompt: 'Two' }],
  ]) {
    await t.test(`versions and rollback of ${path}`, async (t) => {
      const written = [await ok('PUT', path, first), await ok('PUT', path, second)];
      const rollback = (version) => ok('POST', `${path}/rollback`, { version });
      const third = await rollback(1);
      t.equal(JSON.stringify(withoutMeta(third)), JSON.stringify(withoutMeta(written[0])));
      t.equal(third.meta.version, 3);
      t.strictSame(await lastEntries(2), ['update from 1', 'update']);
      t.strictSame(await rollback(1), third, 'repeating it changes nothing');
      t.strictSame(await all(`${path}/versions`, 2), [third, ...written.toReversed()]);
      t.match(await refusal('POST', `${path}/rollback`, { version: 4 }), /^404 not_found: .* has no version 4/);
      if (path === '/v1/site') return;

      t.match(await refusal('GET', `${path}-not/versions`), /^404 not_found/);
      await ok('DELETE', path);
      t.equal((await all(`${path}/versions`, 1)).length, 3, 'a deleted document keeps its versions');
      t.equal((await rollback(2)).meta.version, 4);
      t.strictSame(await lastEntries(2), ['create from 2', 'delete'], 'the audit log says what was restored');
      t.strictSame(withoutMeta(await ok('GET', path)), withoutMeta(written[1]));
    });
  }

  await t.test('replay, and the audit log of the same changes', async (t) => {
    const tag = (llmInstructionsMd) => ({ scope: 'past', tag: 'card', llmInstructionsMd });
    const request = { chatAppId: 'past', promptRef: { name: 'past', label: 'live' }, explain: true };
    const start = await revision();
    await ok('POST', '/v1/config/apply', {
      tags: [tag('Old.')],
      apps: [{ chatAppId: 'past', features: enabling('past/card') }],
      prompts: [{ name: 'past', prompt: 'One' }],
    });
    const answers = [];
    for (const write of [
      () => label('past', 1),
      () => ok('PUT', '/v1/tags/past/card', tag('New.')),
      () => store('past', 'Two'),
      () => label('past', 2),
    ]) {
      await write();
      answers.push(await compile(request));
    }
    await unlabel('past');
    await ok('DELETE', '/v1/prompts/past');
    await ok('DELETE', '/v1/apps/past');

    t.equal(new Set(answers.map(({ prompt }) => prompt)).size, 3);
    for (const answer of answers) t.strictSame(await compile({ ...request, revision: answer.revision }), answer);
    t.equal(await text({ name: 'past', version: 1 }, { revision: start + 5 }), 'One');
    t.match(await refused({ name: 'past', version: 2 }, { revision: start + 3 }), /^404 unknown_prompt/);
    t.match(await refusal('POST', '/v1/compile', { ...request, revision: start + 1 }), /^404 unknown_prompt/);
    t.equal(
      await refusal('POST', '/v1/compile', { prompt: '', revision: 2 ** 40 }),
      `404 not_found: Revision ${2 ** 40} is yet to come. The newest is ${start + 8}.`,
    );

    const log = await all('/v1/changes', 4);
    t.strictSame(log, await all('/v1/changes'));
    const moves = log.filter(({ id }) => id === 'past/live').map(({ promptVersion }) => promptVersion);
    t.strictSame(moves, [undefined, 2, 1], 'a label says where it went');
    t.strictSame(
      log.slice(0, 10).map(({ revision, action, kind, id }) => `${revision - start} ${action} ${kind} ${id}`),
      [
        '8 delete app past',
        '7 delete prompt past',
        '6 delete label past/live',
        '5 update label past/live',
        '4 update prompt past',
        '3 update tag past/card',
        '2 create label past/live',
        '1 create prompt past',
        '1 create app past',
        '1 create tag past/card',
      ],
    );
    t.hasStrict(log.at(-1), { revision: 1, kind: 'site', id: 'site', action: 'create', by: 'promptc' });
  });
});

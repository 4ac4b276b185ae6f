import t from 'tap';
import { enabling, onBothStores, tagRef } from '../support/api.js';
import { movesOf, releasing } from './releasing.js';

await onBothStores(t, async (t, server) => {
  const { ok, refusal, all } = server;
  const { release, releaseCall, plan, tag, tagCall, app, store } = releasing(server);
  const standings = async (query, limit) =>
    (await all(`/v1/labels/live/documents${query}`, limit)).map(
      ({ kind, id, state, live = '-', newest }) => `${kind} ${id} ${state} ${live}/${newest.version}`,
    );

  await t.test('a label lists what is live and what is waiting', async (t) => {
    for (const name of ['same', 'behind', 'shared', 'never']) await store(name, 'One.');
    await tag('shop/order', 'One.');
    await release('live', 'same behind shared tag:shop/order');
    await release('be_live', 'same');
    for (const name of ['behind', 'shared']) await store(name, 'Two.');
    const { revision: id } = await release('live', 'shared', { percent: 10 });

    t.strictSame(await all('/v1/labels', 1), [
      { name: 'be_live', documents: 1 },
      { name: 'live', documents: 4 },
    ]);
    t.strictSame((await standings('', 2)).slice(0, 5), [
      'prompt behind waiting 1/2',
      'prompt never unlabelled -/1',
      'prompt same current 1/1',
      'prompt shared rollout 1/2',
      'site site unlabelled -/1',
    ]);
    t.strictSame(await standings('?state=current&q=ORDER%20'), ['tag shop/order current 1/1']);
    t.match(await all('/v1/labels/live/documents?state=rollout'), [{ rollout: { id, version: 2, percent: 10 } }]);
    t.strictSame(await all('/v1/labels/unused/documents?state=current'), []);
  });

  await t.test('and its releases, each with the versions that it left', async (t) => {
    await release('live', 'shared', { percent: 0 });
    await release('live', 'shared behind', { percent: 50 });
    await release('live', 'shared behind', { note: 'To all' });
    await ok('DELETE', '/v1/prompts/behind/labels/live');
    await release('live', 'behind@1');
    for (const limit of [1, 2, 100]) {
      const releases = await all('/v1/labels/live/releases', limit);
      t.strictSame(
        releases.map((each) => `${each.percentBefore ?? '-'}>${each.percent} ${movesOf(each).join(', ')}`),
        [
          '->100 prompt behind 0>1',
          '->100 prompt behind 2>0',
          '50>100 prompt shared 1>2, prompt behind 1>2',
          '->50 prompt shared 1>2, prompt behind 1>2',
          '10>0 prompt shared 2>1',
          '->10 prompt shared 1>2',
          '->100 prompt same 0>1, prompt behind 0>1, prompt shared 0>1, tag shop/order 0>1',
        ],
      );
      t.match(releases[2], { by: 'admin', note: 'To all' });
    }
    t.strictSame(await all('/v1/labels/unused/releases'), []);
  });

  await t.test('the way back from a move leaves out the rollout that it ended', async (t) => {
    for (const text of ['One.', 'Two.', 'Three.']) for (const name of ['a', 'b']) await store(name, text);
    await release('side', 'a@1 b@1');
    await release('side', 'a@2 b@2', { percent: 5 });
    await ok('PUT', '/v1/prompts/a/labels/side', { version: 3 });
    t.strictSame(
      (await all('/v1/labels/side/releases')).map(({ back }) => back),
      [[{ kind: 'prompt', id: 'a', version: 1, from: 3 }], [], []],
    );
  });

  await t.test('a page of releases ends early, but never inside one', async (t) => {
    const apps = (title) => Array.from({ length: 600 }, (_, at) => ({ chatAppId: `many-${at}`, title }));
    for (const title of ['One', 'Two', 'Three']) await ok('POST', '/v1/config/apply?label=wide', { apps: apps(title) });
    const page = await ok('GET', '/v1/labels/wide/releases');
    t.strictSame(
      page.items.map(({ moves }) => moves.length),
      [600, 600],
    );
    t.match((await ok('GET', `/v1/labels/wide/releases?cursor=${page.nextCursor}`)).items, [{ moves: [{ to: 1 }] }]);
  });

  await t.test('a tag or a prompt lists its users', async (t) => {
    await tag('shop/used', 'Used.');
    await app('was', 'shop/used');
    await release('live', 'app:was');
    await app('was');
    await ok('PUT', '/v1/site', { features: enabling('shop/used') });
    await store('part', 'Part.');
    await store('whole', '{{> part}}', { phases: [{ name: 'a', append: 'A.', tagsEnabled: [tagRef('shop/used')] }] });
    t.strictSame(await all('/v1/tags/shop/used/users', 1), [
      { kind: 'app', id: 'was', label: 'live' },
      { kind: 'prompt', id: 'whole' },
      { kind: 'site', id: 'site' },
    ]);
    t.strictSame(await all('/v1/prompts/part/users'), [{ kind: 'prompt', id: 'whole' }]);
    t.strictSame(await all('/v1/prompts/whole/users'), []);
    t.match(await refusal('GET', '/v1/tags/shop/none/users'), /^404/);
  });

  await t.test('one version is read alone', async (t) => {
    t.match(await ok('GET', '/v1/prompts/shared/versions/1'), {
      prompt: 'One.',
      meta: { version: 1, labels: { live: 2 } },
    });
    t.match(await refusal('GET', '/v1/prompts/shared/versions/3'), /^404 not_found: .* has no version 3/);
    t.match(await refusal('GET', '/v1/site/versions/first'), /^400/);
  });

  await t.test('ifRevision holds a write to the store that its dry run saw', async (t) => {
    const { revision: seen } = await plan('live', 'never');
    await tag('shop/other', 'Other.');
    const query = `?ifRevision=${seen}`;
    for (const write of [
      releaseCall('live', 'never', {}, query),
      releaseCall('live', 'never', {}, `${query}&dryRun=true`),
      tagCall('shop/order', 'Two.', {}, query),
      ['DELETE', `/v1/prompts/never${query}`],
      ['DELETE', `/v1/prompts/same/labels/live${query}`],
      ['POST', `/v1/prompts/shared/rollback${query}`, { version: 1 }],
      ['POST', `/v1/config/apply${query}`, { apps: [{ chatAppId: 'late' }] }],
    ]) {
      t.match(await refusal(...write), `412 version_conflict: The store is at revision ${seen + 1}, not ${seen}.`);
    }
    t.strictSame(await ok('GET', '/v1/revision'), { revision: seen + 1 });
    t.equal((await ok(...releaseCall('live', 'never', {}, `?ifRevision=${seen + 1}`))).revision, seen + 2);
  });
});

import t from 'tap';
import { api, apiOnPostgres, bearer, enabling, needsPostgres } from '../support/api.js';

const source = await api(t);
const issue = (name, role) => source.ok('POST', '/v1/keys', { name, role });
const [kept, revoked] = [await issue('kept', 'viewer'), await issue('revoked', 'admin')];
for (const write of [
  ['PUT', '/v1/tags/shop/order', { llmInstructionsMd: 'Old \0 \uD800 😀' }],
  ['PUT', '/v1/apps/shop', { features: enabling('shop/order') }],
  ['PUT', '/v1/prompts/part', { prompt: 'part 1' }],
  ['PUT', '/v1/prompts/main', '{"prompt":"{{> part}} {{o}}","defaults":{"o":{"z":1,"__proto__":2}}}'],
  ['PUT', '/v1/prompts/part/labels/live', { version: 1 }],
  ['PUT', '/v1/prompts/part', { prompt: 'part 2' }],
  ['PUT', '/v1/prompts/main/labels/live', { version: 1 }],
  [
    'POST',
    '/v1/config/apply',
    { site: { features: {} }, tags: [{ scope: 'shop', tag: 'order', llmInstructionsMd: 'New' }] },
  ],
  ['DELETE', '/v1/prompts/main/labels/live'],
  ['DELETE', '/v1/prompts/main', undefined, bearer(revoked.key)],
  ['DELETE', `/v1/keys/${revoked.id}`],
  ['DELETE', '/v1/tags/builtin/image'],
  ['POST', '/v1/prompts/main/rollback', { version: 1 }],
  ['PUT', '/v1/prompts/main/labels/live', { version: 1 }],
]) {
  await source.ok(...write);
}
const exported = await source.ok('GET', '/v1/config?history=true');
const newest = await source.revision();
const revisions = (from, to) => ({
  history: exported.history.filter(({ revision }) => revision >= from && revision <= to),
});

async function replays({ call }) {
  const answers = [];
  for (let revision = 1; revision <= newest; revision++) {
    for (const selector of [{}, { label: 'live' }, { version: 1 }]) {
      const request = { chatAppId: 'shop', promptRef: { name: 'main', ...selector }, revision };
      answers.push((await call('POST', '/v1/compile', request)).body);
    }
  }
  return answers;
}

async function isTheSameStore(t, target) {
  t.equal(JSON.stringify(await target.ok('GET', '/v1/config?history=true')), JSON.stringify(exported));
  t.strictSame(await replays(target), await replays(source));
  for (const list of ['/v1/changes', '/v1/keys', '/v1/prompts', '/v1/prompts/main/versions']) {
    t.strictSame(await target.all(list), await source.all(list), list);
  }
  t.equal((await target.ok('GET', '/v1/me', undefined, bearer(kept.key))).name, 'kept');
  t.match(await target.refusal('GET', '/v1/me', undefined, bearer(revoked.key)), /^401/);
  t.strictSame((await target.ok('POST', '/v1/config/apply', exported)).changes, [], 'sending it again changes nothing');
  t.hasStrict((await target.ok('PUT', '/v1/prompts/main', { prompt: 'next' })).meta, {
    version: 3,
    revision: newest + 1,
  });
}

await t.test('the source replays several different prompts', async (t) => {
  t.equal(new Set((await replays(source)).map(({ prompt }) => prompt).filter(Boolean)).size, 4);
});

await t.test('a store moves to Postgres in one call', needsPostgres, async (t) => {
  const target = await apiOnPostgres(t);
  const plan = await target.ok('POST', '/v1/config/apply?dryRun=true', exported);
  t.equal(await target.revision(), 1);
  t.strictSame(await target.ok('POST', '/v1/config/apply', exported), { ...plan, revision: newest });
  await isTheSameStore(t, target);
});

await t.test('or in parts, which may overlap', needsPostgres, async (t) => {
  const target = await apiOnPostgres(t);
  await target.ok('POST', '/v1/config/apply', revisions(1, 1));
  await target.ok('POST', '/v1/config/apply', revisions(2, 7));
  t.match(await target.refusal('POST', '/v1/config/apply', revisions(9, 10)), /^400 .*cannot follow revision 7/);
  await target.ok('POST', '/v1/config/apply', revisions(6, 12));
  await target.ok('POST', '/v1/config/apply', revisions(13, newest));
  await isTheSameStore(t, target);
});

await t.test('into an embedded store', async (t) => {
  const target = await api(t);

  await t.test('a damaged history is refused whole', async (t) => {
    const { history } = exported;
    const at = (kind, action = 'create') =>
      history.findIndex((entry) => entry.kind === kind && entry.action === action);
    const edited = (index, fields) => history.with(index, { ...history[index], ...fields });
    const appended = (index, fields) => [...history, { ...history[index], revision: newest + 1, ...fields }];
    for (const [damaged, expected] of [
      [edited(at('app'), { version: 2 }), /history\.\d+\.version: the app's next change must be create of version 1/],
      [edited(at('app'), { restoredFrom: 1 }), /history\.\d+\.restoredFrom: must be an earlier version/],
      [edited(at('app'), { id: 'other' }), /history\.\d+\.id: not the id of this app/],
      [edited(at('key'), { id: 'a\0' }), /history\.\d+\.id: not the id of this key/],
      [edited(at('app'), { body: null }), /history\.\d+\.body: expected object, received null$/],
      [edited(at('app'), { body: { chatAppId: 'shop', titel: '' } }), /history\.\d+\.body\.titel: unknown field/],
      [edited(at('app'), { at: '0000-01-01T00:00:00Z' }), /history\.\d+\.at: must be 1970 or later/],
      [edited(at('app'), { body: { chatAppId: 'shop', features: enabling('no/tag') } }), /^422 unknown_tag/],
      [edited(at('label'), { body: { version: 9 } }), /history\.\d+\.body\.version: the prompt has no such version/],
      [history.filter(({ kind }) => kind !== 'site'), /history: lacks the site/],
      [
        history.slice(0, at('prompt', 'delete') + 1).toSpliced(at('label', 'delete'), 1, {
          ...history[at('app')],
          action: 'update',
          version: 2,
          revision: history[at('label', 'delete')].revision,
        }),
        /history: the label "main\/live" outlives its prompt/,
      ],
      [appended(at('site', 'update'), { action: 'delete', body: null }), /this site cannot be deleted here/],
      [appended(at('tag', 'delete'), {}), /this tag cannot be deleted here/],
    ]) {
      t.match(await target.refusal('POST', '/v1/config/apply', { history: damaged }), expected);
    }
    t.equal(await target.revision(), 1);
  });

  await t.test("a viewer's export brings all but the keys", async (t) => {
    await target.ok(
      'POST',
      '/v1/config/apply',
      await source.ok('GET', '/v1/config?history=true', undefined, bearer(kept.key)),
    );
    t.strictSame(await replays(target), await replays(source));
    t.strictSame(await target.all('/v1/keys'), []);
  });

  await t.test('histories that have parted cannot be joined', async (t) => {
    await target.ok('PUT', '/v1/apps/here', {});
    await source.ok('PUT', '/v1/apps/there', {});
    t.equal(
      await target.refusal('POST', '/v1/config/apply', await source.ok('GET', '/v1/config?history=true')),
      `409 history_conflict: This store has a history of its own, up to revision ${newest + 1}. Restore into a new store, or apply the file without "history".`,
    );
  });
});

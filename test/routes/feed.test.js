import { hash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import t from 'tap';
import { Tag } from '../../schemas/documents.ts';
import { COMPILED_FIELDS } from '../../src/catalog/feed/feed-change.ts';
import { api, bearer, onBothStores } from '../support/api.js';

const names = ({ changes }) => changes.map(({ kind, id, action, version }) => `${action} ${kind} ${id} ${version}`);

await onBothStores(t, async (t, { ok, refusal, catalog }) => {
  const { key } = await ok('POST', '/v1/keys', { name: 'backend', role: 'compile' });
  const feed = (query = '', as = key) => ok('GET', `/v1/feed${query}`, undefined, bearer(as));
  async function all(after) {
    const pages = [await feed(after && `?after=${after}`)];
    while (pages.at(-1).more) pages.push(await feed(`?after=${pages.at(-1).cursor}`));
    return pages;
  }

  await t.test('it holds what a compile can reach, and no more', async (t) => {
    const tests = [{ name: 'SECRET test' }];
    await ok('PUT', '/v1/prompts/main?note=SECRET', { prompt: 'One.', description: 'SECRET', tests });
    await ok('PUT', '/v1/prompts/main/labels/production', { version: 1 });
    await ok('PUT', '/v1/prompts/main', { prompt: 'Two.' });
    await ok('PUT', '/v1/prompts/gone', { prompt: 'SECRET' });
    await ok('DELETE', '/v1/prompts/gone');
    for (const llmInstructionsMd of ['SECRET', 'Labelled.', 'Newest.'])
      await ok('PUT', '/v1/tags/shop/card', { llmInstructionsMd, widget: { token: 'SECRET' } });
    await ok('PUT', '/v1/tags/shop/card/labels/production', { version: 2 });
    await ok('PUT', '/v1/apps/shop', { title: 'SECRET' });
    await ok('PUT', '/v1/apps/SECRET', {});
    await ok('DELETE', '/v1/apps/SECRET');

    const page = await feed();
    t.match(page, { reset: true, more: false, revision: catalog.follower.snapshot.revision });
    t.strictSame(names(page).slice(5), [
      'create prompt main 1',
      'create label main/production 1',
      'update prompt main 2',
      'delete prompt gone 1',
      'update tag shop/card 3',
      'create label tag:shop/card/production 1',
      'create app shop 1',
    ]);
    const json = JSON.stringify(page);
    t.match(json, 'Labelled.');
    for (const secret of ['SECRET', 'backend', 'admin', hash('sha256', key), catalog.follower.snapshot.origin])
      t.notOk(json.includes(secret), `no ${secret}`);
  });

  await t.test('a cursor gets what has changed since', async (t) => {
    const { cursor, revision } = await feed();
    t.strictSame(await feed(`?after=${cursor}&waitMs=20`), { ...(await feed()), reset: false, changes: [] });
    await ok('PUT', '/v1/prompts/main', { prompt: 'Three.' });
    await ok('PUT', '/v1/prompts/main', { prompt: 'Four.' });
    await ok('POST', '/v1/keys', { name: 'other', role: 'compile' });
    const page = await feed(`?after=${cursor}&waitMs=60000`);
    t.strictSame(names(page), ['update prompt main 3', 'update prompt main 4']);
    t.match(page, { reset: false, revision: revision + 3 });
  });

  await t.test('one of another history starts again', async (t) => {
    const whole = await feed();
    for (const seq of [2, parseInt(whole.cursor), 999_999])
      t.strictSame(await feed(`?after=${seq}.${seq}.0123456789abcdef`), whole);
    t.match(await refusal('GET', '/v1/feed?after=7'), /^400 invalid_request: after: use a page's `cursor`/);
  });

  await t.test('a wait ends with the next write', async (t) => {
    const waiting = feed(`?after=${(await feed()).cursor}&waitMs=60000`);
    await sleep(50);
    await ok('PUT', '/v1/apps/late', {});
    t.strictSame(names(await waiting), ['create app late 1']);
  });

  await t.test('a key that is revoked meanwhile gets nothing more', async (t) => {
    const issued = await ok('POST', '/v1/keys', { name: 'brief', role: 'compile' });
    const path = `/v1/feed?after=${(await feed()).cursor}&waitMs=60000`;
    const waiting = refusal('GET', path, undefined, bearer(issued.key));
    await sleep(50);
    await ok('DELETE', `/v1/keys/${issued.id}`);
    t.match(await waiting, /^401 unauthorized/);
  });

  await t.test('much comes in pages, which miss no write that comes between them', async (t) => {
    const { cursor } = await feed();
    const long = (name, round) => ({ name, prompt: `${round}${' word'.repeat(20_000)}` });
    for (const round of [1, 2, 3])
      await ok('POST', '/v1/config/apply', { prompts: ['a', 'b'].map((name) => long(name, round)) });
    const first = await feed(`?after=${cursor}`);
    t.ok(first.more);
    await ok('PUT', '/v1/prompts/a', long('a', 4));
    t.strictSame(
      [first, ...(await all(first.cursor))].flatMap(({ changes }) => changes.map(({ id, version }) => id + version)),
      ['a1', 'b1', 'a2', 'b2', 'a3', 'b3', 'a4'],
    );
  });

  await t.test('a first load names only what is deleted while it goes on', async (t) => {
    await ok('PUT', '/v1/apps/before', {});
    await ok('DELETE', '/v1/apps/before');
    const first = await feed();
    t.ok(first.more && names(first).includes('create app late 1'));
    await ok('DELETE', '/v1/apps/late');
    const rest = await all(first.cursor);
    t.strictSame(
      rest.flatMap(names).filter((name) => name.startsWith('delete app')),
      ['delete app late 1'],
    );
    t.equal(rest.at(-1).cursor, (await all()).at(-1).cursor);
  });
});

t.test('those who wait are answered when the server stops', async (t) => {
  const { ok, stop } = await api(t);
  const { cursor } = await ok('GET', '/v1/feed');
  const waiting = ok('GET', `/v1/feed?after=${cursor}&waitMs=60000`);
  await sleep(50);
  const stopped = stop();
  t.match(await waiting, { cursor, changes: [] });
  await stopped;
});

t.test("it has each of a tag's fields that has an effect", async (t) => {
  const effective = Object.keys(Tag.shape).filter((field) => !/with no effect/.test(Tag.shape[field].description));
  t.strictSame(COMPILED_FIELDS.tag.toSorted(), effective.sort());
});

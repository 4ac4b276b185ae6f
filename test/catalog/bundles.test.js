import { applyPatch } from 'diff';
import t from 'tap';
import { api, enabling, withoutMeta } from '../support/api.js';

const { call, ok, refusal, compile, revision, all } = await api(t);
const apply = (bundle, query = '') => ok('POST', `/v1/config/apply${query}`, bundle);
const refused = (bundle, query = '') => refusal('POST', `/v1/config/apply${query}`, bundle);
const summary = ({ changes }) => changes.map(({ action, kind, id }) => `${action} ${kind} ${id}`);
const tag = (name, llmInstructionsMd, fields) => ({ scope: 'shop', tag: name, llmInstructionsMd, ...fields });
const app = (chatAppId, ...tags) => ({ chatAppId, features: enabling(...tags.map((name) => `shop/${name}`)) });
const original = await ok('GET', '/v1/config');
t.afterEach(() => apply(original, '?prune=true'));

const shop = {
  tags: [tag('order', 'Orders.'), tag('cart', 'Carts.')],
  apps: [app('a', 'order'), app('b', 'cart')],
  prompts: [{ name: 'greet', prompt: 'Hi' }],
};

await t.test('an apply is one revision, a dry run is none, and an export changes nothing', async (t) => {
  const start = await revision();
  const plan = await apply(shop, '?dryRun=true');
  t.strictSame([plan.revision, await ok('GET', '/v1/config')], [start, original]);
  t.strictSame(await apply(shop, '?dryRun=false'), { ...plan, revision: start + 1 });
  t.strictSame(summary(plan), [
    'create tag shop/order',
    'create tag shop/cart',
    'create app a',
    'create app b',
    'create prompt greet',
  ]);
  const exported = await ok('GET', '/v1/config');
  t.strictSame(exported, { ...shop, site: {}, tags: (await all('/v1/tags')).map(withoutMeta) });
  for (const bundle of [exported, {}, { apps: await all('/v1/apps') }]) {
    const nothing = { changes: [], moves: [], impact: [], liveAt: [], newVariables: [], tests: [] };
    t.strictSame(await apply(bundle, '?prune=true'), { revision: start + 1, ...nothing });
  }
});

await t.test('prune deletes from the lists that are given', async (t) => {
  await apply(shop);
  await ok('PUT', '/v1/prompts/greet/labels/live', { version: 2 });
  t.strictSame(summary(await apply({ apps: [] })), []);
  t.match(
    await refused({ tags: [shop.tags[0]] }, '?prune=true'),
    /^409 in_use: The tag "shop\/cart" is used by app "b"/,
  );
  const smaller = { tags: [...original.tags, shop.tags[0]], apps: [shop.apps[0]] };
  t.strictSame(summary(await apply(smaller, '?prune=true')), ['delete tag shop/cart', 'delete app b']);
  for (const query of ['?prune=true', '?prune=true&dryRun=true']) {
    t.match(
      await refused({ prompts: [] }, query),
      /^409 in_use: A document with labels cannot be deleted: prompt "greet" \(live\)/,
    );
  }
  await ok('DELETE', '/v1/prompts/greet/labels/live');
  t.strictSame(summary(await apply({ prompts: [] }, '?prune=true')), ['delete prompt greet']);
});

await t.test('one fault writes nothing, and is named by its place', async (t) => {
  const start = await revision();
  for (const [fault, expected, field] of [
    [{ apps: [app('a'), app('b', 'nope')] }, /^unknown_tag: apps\.1: /, 'apps.1.features.tags.tagsEnabled.0'],
    [{ apps: [app('a'), app('a')] }, /^invalid_request: apps\.1: the app "a" is listed twice/, 'apps.1'],
    [{ apps: [{ title: 'x' }] }, /^invalid_request: apps\.0\.chatAppId: required/, 'apps.0.chatAppId'],
    [{ prompts: [{ name: 'p', prompt: '{{#a}}' }] }, /^template_syntax: prompts\.0: /, 'prompts.0.prompt'],
    [{ tag: [] }, /^invalid_request: tag: unknown field; did you mean "tags"/, 'tag'],
  ]) {
    const { body } = await call('POST', '/v1/config/apply', { ...shop, ...fault });
    t.match(`${body.code}: ${body.detail}`, expected);
    t.equal(body.field.join('.'), field);
  }
  t.equal(await refused(shop, '?dryrun=true'), '400 invalid_request: dryrun: unknown field; did you mean "dryRun"?');
  t.equal(await refused(shop, '?dryRun'), '400 invalid_request: dryRun: expected true or false');
  t.equal(await revision(), start);
});

await t.test('impact has exactly the apps whose blocks change, with diffs that apply', async (t) => {
  const blocksOf = async (chatAppId) => {
    const { status, body } = await call('POST', '/v1/compile', { chatAppId, prompt: '' });
    return status === 200 ? body : { prompt: '', tokens: 0 };
  };
  const file = ({ prompt }) => (prompt === '' ? '' : `${prompt}\n`);
  const lines = (word) => Array.from({ length: 700 }, (_, index) => `${word} ${index}`).join('\n');
  const wording = { enabled: true, jsonOnlyImperativeInstructionLine: { enabled: true, line: 'JSON!\n' } };

  for (const [bundle, expected, query] of [
    [{ ...shop, apps: [...shop.apps, { chatAppId: 'c' }] }, ['a', 'b']],
    [{ tags: [tag('order', '-- a/x\n++ b/x\n@@ -1 +1 @@\n\\ No newline\n\n$& 😀')] }, ['a']],
    [{ tags: [tag('order', 'CRLF\r\nlines\r\nand\ra lone one')] }, ['a']],
    [{ tags: [tag('order', lines('old'))] }, ['a']],
    [{ tags: [tag('order', lines('new'))] }, ['a']],
    [{ tags: [tag('cart', 'Carts.', { description: 'Inert' })], prompts: [{ name: 'greet', prompt: 'Yo' }] }, []],
    [{ tags: [tag('all', 'Global.', { usageMode: 'global' })] }, ['a', 'b']],
    [{ site: { features: { agentInstructionAssistance: wording } } }, ['c']],
    [{ apps: [shop.apps[0]] }, ['b', 'c'], '?prune=true'],
  ]) {
    const before = { a: await blocksOf('a'), b: await blocksOf('b'), c: await blocksOf('c') };
    const { impact } = await apply(bundle, query);
    t.strictSame(
      impact.map(({ chatAppId }) => chatAppId),
      expected,
    );
    for (const { chatAppId, tokensBefore, tokensAfter, diff } of impact) {
      const after = await blocksOf(chatAppId);
      t.strictSame([tokensBefore, tokensAfter], [before[chatAppId].tokens, after.tokens]);
      t.equal(applyPatch(file(before[chatAppId]), diff), file(after));
    }
  }
});

await t.test('the diffs of one answer are bounded', async (t) => {
  const apps = Array.from({ length: 40 }, (_, index) => app(`app${10 + index}`, 'long'));
  const { impact } = await apply({ tags: [tag('long', 'Some words. '.repeat(85_000))], apps }, '?dryRun=true');
  t.strictSame(
    impact.map(({ diff, diffOmitted }) => [diff === '', diffOmitted]),
    apps.map((_, index) => (index < 33 ? [false, undefined] : [true, true])),
  );
  t.equal(impact.at(-1).tokensAfter, impact[0].tokensAfter);
});

await t.test('10,000 apps and 1,000 tags are one write', async (t) => {
  const tags = Array.from({ length: 1000 }, (_, index) => tag(`t${index}`, `Tag ${index}.`));
  const apps = Array.from({ length: 10_000 }, (_, index) => app(`app${index}`, `t${index % 1000}`));
  const start = await revision();
  const result = await apply({ tags, apps });
  t.strictSame([result.revision, result.changes.length, result.impact.length], [start + 1, 11_000, 10_000]);
  t.equal((await apply({ tags: [tag('t7', 'Changed.')] })).impact.length, 10);
  t.match((await compile({ chatAppId: 'app9007', prompt: '' })).prompt, /Changed\./);
});

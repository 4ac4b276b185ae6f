import t from 'tap';
import { ADMIN_KEY } from '../../harness/client.ts';
import { api, bearer, enabling } from '../support/api.js';

const { ok, refusal, revision, app } = await api(t);

t.test('a reply is judged at the label or the revision of its compile', async (t) => {
  await ok('PUT', '/v1/apps/shop', { features: enabling('builtin/image') });
  await ok('PUT', '/v1/apps/shop/labels/live', { version: 1 });
  const before = await revision();
  await ok('PUT', '/v1/apps/shop', { features: enabling() });
  const request = { chatAppId: 'shop', reply: '<image>a</image>' };
  const verdicts = [{}, { label: 'live' }, { revision: before }].map((more) =>
    ok('POST', '/v1/verify', { ...request, ...more }),
  );
  t.match(await Promise.all(verdicts), [{ ok: false }, { ok: true }, { ok: true }]);

  const { key } = await ok('POST', '/v1/keys', { name: 'backend', role: 'compile' });
  t.match(await refusal('POST', '/v1/verify', { ...request, revision: before }, bearer(key)), /^403 forbidden/);
});

t.test("a part's value keeps the digits of a long integer", async (t) => {
  const reply = '<download>{"url":"a","id":9007199254740993}</download>';
  const payload = { features: enabling('builtin/download'), reply };
  const { body } = await app.inject({ method: 'POST', url: '/v1/verify', headers: bearer(ADMIN_KEY), payload });
  t.match(body, '"value":{"url":"a","id":9007199254740993}');
});

t.test('content that is no JSON has no value, whatever digits it holds', async (t) => {
  for (const reply of ['<download>{9007199254740993</download>', '<image>9007199254740993</image>']) {
    const { parts } = await ok('POST', '/v1/verify', {
      features: enabling('builtin/download', 'builtin/image'),
      reply,
    });
    t.strictSame(Object.keys(parts[0]), ['type', 'scope', 'tag', 'content']);
  }
});

import t from 'tap';
import { Checker } from '../../src/catalog/write/checker.ts';
import { stage, stageAtOnce } from '../../src/catalog/write/stage.ts';
import { configurationOf, test as testOffline } from '../../src/index.ts';
import { ChangeLog } from '../../src/store/change-log.ts';
import { api, tagRef } from '../support/api.js';
import { releasing } from './releasing.js';

const server = await api(t);
const { ok, call, refusal, revision, log } = server;
const { release, releaseCall, plan, tag, tagCall, app, store } = releasing(server);
const summary = ({ tests }) =>
  tests.map((test) => `${test.prompt} ${test.version} ${test.name}: ${test.failedBefore ? 'failed before' : test.ok}`);
const refused = async (request) => {
  const { status, body } = await call(...request);
  return status === 422 && body.code === 'test_failed' ? summary(body) : status;
};

await t.test('what a test can expect', async (t) => {
  const state = { name: 'Kim', vip: true };
  const cases = {
    nothing: [undefined],
    "a copied request's label": [{ contains: ['Hi Kim'] }, undefined, { state, label: 'absent', rolloutKey: 'k' }],
    'in the prompt, chat and turn text': [{ contains: ['Hi Kim', 'An example', 'Live Kim'], excludes: ['Ada'] }],
    'in tools and the schema': [
      { contains: ['Says "hi"', 'field'], excludes: ['hidden'] },
      undefined,
      {
        state,
        model: 'gpt-4o',
        tools: [{ name: 'shown', description: 'Says "hi"' }, { name: 'hidden' }],
        phases: [{ name: 'p', append: '', toolsEnabled: ['shown'] }],
        outputSchema: { properties: { field: {} } },
      },
    ],
    'not in the history': [{ contains: ['Said'] }, 'The text lacks "Said".'],
    excludes: [{ excludes: ['Live'] }, 'The text holds "Live".'],
    'phases in any order': [{ phases: ['vip', 'always'] }],
    'too few phases': [{ phases: ['vip'] }, 'The phases are ["always", "vip"], not ["vip"].'],
    'enough tokens': [{ maxTokens: 11 }],
    'too many tokens': [{ maxTokens: 10 }, 'The text has 11 tokens, and may have 10.'],
    'no error': [{ error: 'missing_variable' }, 'The compile succeeds, and should fail with missing_variable.'],
    'the error': [{ error: 'missing_variable' }, undefined, {}],
    'another error': [{ error: 'over_budget' }, /^The compile fails with missing_variable, not over_budget: /, {}],
    'an error': [{}, /^The compile fails with unknown_app: /, { chatAppId: 'absent' }],
  };
  const usual = { state, messages: [{ role: 'user', content: 'Said' }] };
  const prompt = {
    name: 'all',
    prompt: 'Hi {{name}}',
    chat: [{ role: 'user', content: 'An example' }],
    turn: 'Live {{name}}',
    phases: [
      { name: 'always', append: 'One.' },
      { name: 'vip', when: { vip: true }, append: 'Two.' },
    ],
    tests: Object.entries(cases).map(([name, [expect, , request = usual]]) => ({ name, request, expect })),
  };
  await ok('PUT', '/v1/prompts/all', prompt);
  const report = await ok('POST', '/v1/test', { promptRef: { name: 'all' } });
  t.equal(report.ok, false);
  for (const { name, ok: passed, message } of report.tests) {
    const expected = cases[name][1];
    t.match({ passed, message: message ?? null }, { passed: !expected, message: expected ?? null }, name);
  }
  t.strictSame(testOffline({}, configurationOf({ prompts: [prompt] })), report, 'the library agrees');
  await ok('DELETE', '/v1/prompts/all');
});

await t.test('a test that cannot mean what it says is not stored', async (t) => {
  const withTests = (tests) => refusal('PUT', '/v1/prompts/bad', `{"prompt":"","tests":${tests}}`);
  t.match(
    await withTests('[{"name":"a","request":{"prompt":"x"}}]'),
    /^400 invalid_request: tests.0.request.prompt: unknown/,
  );
  t.match(await withTests('[{"name":"a","expect":{"contain":["x"]}}]'), /did you mean "contains"/);
  t.match(await withTests('[{"name":"a","expect":{"error":"missing"}}]'), /^400 invalid_request: tests.0.expect.error/);
  t.match(
    await withTests('[{"name":"a","expect":{"error":"over_budget","contains":["x"]}}]'),
    /give nothing beside it/,
  );
  t.match(await withTests('[{"name":"a","request":{"state":{"id":12345678901234567890}}}]'), /^422 unsafe_integer/);
});

const greets = (state, ...contains) => ({
  name: 'greets',
  request: { chatAppId: 'shop', state },
  expect: { contains },
});

await t.test("a move needs the incoming version's tests, and the outgoing one's requests", async (t) => {
  await tag('shop/policy', 'No refunds.');
  await app('shop', 'shop/policy');
  const rejects = { name: 'rejects', expect: { error: 'missing_variable' } };
  await store('main', 'Hi {{name}}.', { tests: [greets({ name: 'Kim' }, 'Hi Kim', 'No refunds'), rejects] });
  t.strictSame(summary(await release('live', 'main')), ['main 1 greets: true', 'main 1 rejects: true']);

  await store('main', 'Hello {{name}}.', { tests: [greets({ name: 'Kim' }, 'Hi Kim')] });
  t.strictSame(await refused(releaseCall('live', 'main', { percent: 1 })), ['main 2 greets: false']);
  await store('main', 'Hello {{name}}, on {{plan}}.', { tests: [greets({ name: 'Kim', plan: 'gold' }, 'gold')] });
  const expected = ['main 3 greets: true', 'main 1 greets: false'];
  t.strictSame(await refused(['PUT', '/v1/prompts/main/labels/live', { version: 3 }]), expected);
  t.strictSame(summary(await plan('live', 'main')), expected, 'a dry run shows them');
  t.match(
    await refusal(...releaseCall('live', 'main')),
    /"greets" of "main" would fail\. It stands for the callers of version 1\./,
  );
  const file = { prompts: [{ name: 'main', prompt: '{{other}}' }] };
  t.strictSame(await refused(['POST', '/v1/config/apply?label=live', file]), ['main 1 greets: false']);
  t.equal((await ok('GET', '/v1/prompts/main')).meta.version, 3, 'and nothing is written');

  await release('live', 'main', { force: true, note: 'The backend sends it now' });
  t.match((await ok('GET', '/v1/changes')).items[0], {
    id: 'main/live',
    forced: true,
    note: 'The backend sends it now',
  });
  await release('live', 'main@1', { force: true });
  t.notOk(
    (await ok('GET', '/v1/changes')).items[0].forced,
    'a move back asks nothing of old callers, so nothing was forced',
  );

  const at = async (promptRef, label) => summary(await ok('POST', '/v1/test', { promptRef, label }));
  t.strictSame(await at({ name: 'main', version: 2 }, 'live'), ['main 2 greets: false']);
  t.strictSame(await at(null, 'live'), ['main 1 greets: true', 'main 1 rejects: true']);
  t.match(await refusal('POST', '/v1/test', { label: 'lvie' }), /^404 unknown_prompt/);
  t.match(await refusal('POST', '/v1/test', { promptRef: { name: 'main', version: 9 } }), /^404 unknown_prompt/);
});

await t.test('no write that reaches a label turns a test from passing to failing', async (t) => {
  const breaks = ['main 1 greets: false'];
  const site = { features: { tags: { tagsProhibited: [tagRef('shop/policy')] } } };
  t.strictSame(await refused(tagCall('shop/policy', 'Refunds.')), breaks);
  t.strictSame(await refused(['PUT', '/v1/apps/shop', {}]), breaks);
  t.strictSame(await refused(['DELETE', '/v1/apps/shop']), breaks);
  t.strictSame(await refused(['PUT', '/v1/site', site]), [...breaks, 'main 1 rejects: true']);
  t.strictSame(await refused(['POST', '/v1/config/apply?label=other', { apps: [{ chatAppId: 'shop' }] }]), breaks);

  await release('live', 'tag:shop/policy');
  await tag('shop/policy', 'Refunds.');
  t.strictSame(await refused(releaseCall('live', 'tag:shop/policy')), breaks, 'a draft is free until it is released');
  t.strictSame(await refused(['DELETE', '/v1/tags/shop/policy/labels/live']), breaks);
  await ok('DELETE', '/v1/tags/shop/policy/labels/live?force=true');
  const edit = await ok('POST', '/v1/config/apply', {
    tags: [{ ...tagRef('shop/policy'), llmInstructionsMd: 'Ask.' }],
  });
  t.strictSame(summary(edit), ['main 1 greets: failed before'], 'one that fails already stops nothing');
  await ok('POST', '/v1/tags/shop/policy/rollback', { version: 1 });
  t.strictSame(await refused(['POST', '/v1/tags/shop/policy/rollback', { version: 2 }]), breaks);

  const unrelated = { tags: [{ ...tagRef('shop/other'), llmInstructionsMd: 'x' }], apps: [{ chatAppId: 'other' }] };
  t.strictSame((await ok('POST', '/v1/config/apply', unrelated)).tests, [], 'only the tests that it affects run');
});

await t.test('a test is affected through partials, phases, global tags and its own request', async (t) => {
  await Promise.all(['phase', 'asked', 'global'].map((name) => tag(`via/${name}`, 'Good.')));
  await Promise.all(['deep', 'sent'].map((name) => store(name, 'Good.')));
  await store('near', '{{> deep}}');
  const agentInstructionAssistance = { enabled: true, includeInstructionsForTags: true };
  const test = (name, request) => ({
    name,
    request: { ...request, features: { agentInstructionAssistance, ...request.features } },
    expect: { excludes: ['Bad.'] },
  });
  await store('via', '{{> near}}', {
    phases: [{ name: 'p', when: { late: true }, append: '', tagsEnabled: [tagRef('via/phase')] }],
    tests: [
      test('phase', { state: { late: true } }),
      test('request', { turn: '{{> sent}}', features: { tags: { tagsEnabled: [tagRef('via/asked')] } } }),
    ],
  });
  await release('paths', 'via sent');
  const failing = async (request) => (await refused(request)).filter((line) => /^via.*false$/.test(line)).length;
  await Promise.all(['deep', 'sent'].map((name) => store(name, 'Bad.')));
  t.equal(await failing(releaseCall('paths', 'deep')), 2);
  t.equal(await failing(releaseCall('paths', 'sent')), 1);
  t.equal(await failing(tagCall('via/phase', 'Bad.')), 1);
  t.equal(await failing(tagCall('via/asked', 'Bad.')), 1);
  t.equal(await failing(tagCall('via/global', 'Bad.', { usageMode: 'global' })), 2);
});

await t.test('both sides of a rollout are tested, and nothing holds up its end', async (t) => {
  await store('main', 'Hey {{name}}.', { tests: [greets({ name: 'Kim' }, 'Be kind')] });
  await tag('shop/policy', 'No refunds. Be kind.');
  await release('live', 'main', { percent: 10 });
  t.strictSame(await refused(tagCall('shop/policy', 'No refunds.')), ['main 1 greets: true', 'main 4 greets: false']);
  await tag('shop/policy', 'Neither.', {}, '?force=true');
  t.strictSame(await refused(releaseCall('live', 'main', { percent: 50 })), ['main 4 greets: false']);
  t.strictSame((await release('live', 'main', { percent: 0 })).tests, []);
  await tag('shop/policy', 'No refunds.');
});

await t.test('every mix of a few rollouts is tested', async (t) => {
  await Promise.all([store('a', 'SAFE'), store('b', 'SAFE'), store('c', '')]);
  await store('mix', '{{> a}}{{> b}}{{> c}}', { tests: [{ name: 'safe', expect: { contains: ['SAFE'] } }] });
  await release('mix', 'mix');
  await Promise.all([store('a', ''), store('b', ''), store('c', 'SAFE')]);
  for (const name of ['c', 'a']) await release('mix', name, { percent: 50 });
  t.strictSame(await refused(releaseCall('mix', 'b', { percent: 50 })), ['mix 1 safe: false']);
});

await t.test('a write is tested outside the queue, and again if what its tests read has changed', async (t) => {
  await Promise.all(['one', 'two'].map((name) => tag(`race/${name}`, 'Short.')));
  await app('race', 'race/one', 'race/two');
  await store('race', '', { tests: [{ name: 'fits', request: { chatAppId: 'race' }, expect: { maxTokens: 160 } }] });
  await release('race', 'race');
  const long = 'word '.repeat(80);

  // Puts another write between the next run of tests and its commit.
  const runTrials = Reflect.get(Checker.prototype, 'runTrials');
  t.teardown(() => (Checker.prototype.runTrials = runTrials));
  let [runs, meanwhile] = [0, undefined];
  Checker.prototype.runTrials = async function (...given) {
    await runTrials.apply(this, given);
    const write = meanwhile;
    [runs, meanwhile] = [runs + 1, undefined];
    await write?.();
  };
  meanwhile = () => app('bystander');
  const start = await revision();
  t.match(await tag('race/one', 'Still short.'), { meta: { revision: start + 2 } });
  t.equal(runs, 1, 'an unrelated write does not repeat them');

  const rival = { kind: 'tag', id: 'race/two', body: { ...tagRef('race/two'), llmInstructionsMd: long } };
  meanwhile = async () => {
    // As another replica would write it: this one's tests are taking their turn.
    const { before, changes } = stageAtOnce(stage(server.catalog.follower.snapshot, [rival], { by: 'admin' }));
    await new ChangeLog(server.database).append(before.head, changes);
  };
  t.strictSame(await refused(tagCall('race/one', long)), ['race 1 fits: false'], 'each fits alone, and the two do not');

  await tag('race/two', 'Short.');
  const both = await Promise.all(['one', 'two'].map((name) => call(...tagCall(`race/${name}`, long))));
  t.strictSame(
    both.map(({ status }) => status).sort((a, b) => a - b),
    [200, 422],
  );
});

await t.test('a compile that fails is logged with its version too', async (t) => {
  await refusal('POST', '/v1/compile', { promptRef: { name: 'main', label: 'live' } });
  t.match(JSON.parse(log().trim().split('\n').at(-1)), {
    code: 'missing_variable',
    prompt: 'main',
    label: 'live',
    version: 1,
  });
});

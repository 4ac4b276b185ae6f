import t from 'tap';
import { compile as compileOffline, configurationOf } from '../../src/index.ts';
import { api, enabling, onBothStores, tagRef } from '../support/api.js';
import { marksIn, movesOf, releasing } from './releasing.js';

const server = await api(t);
const { ok, call, refusal, compile, revision } = server;
const { release, releaseCall, plan, tag, tagCall, app, store, marks } = releasing(server);

await t.test('the site, an app and a tag are read at the label if they have it', async (t) => {
  const line = (text) => ({ enabled: true, jsonOnlyImperativeInstructionLine: { enabled: true, line: text } });
  const site = (text) => ok('PUT', '/v1/site', { features: { agentInstructionAssistance: line(text) } });
  await Promise.all([tag('a/one', 'ONE1'), tag('a/two', 'TWO1'), site('SITE1')]);
  await app('a', 'a/one');
  for (const [path, version] of [
    ['site', 2],
    ['apps/a', 1],
    ['tags/a/one', 1],
  ]) {
    t.match(await ok('PUT', `/v1/${path}/labels/live`, { version, from: 0 }), { label: 'live', version });
    t.strictSame((await ok('GET', `/v1/${path}`)).meta.labels, { live: version });
  }
  await Promise.all([tag('a/one', 'ONE2'), site('SITE2'), app('a', 'a/one', 'a/two')]);

  const request = { chatAppId: 'a', prompt: '' };
  t.strictSame([await marks({ ...request, label: 'live' }), await marks(request)], ['ONE1', 'ONE2 TWO1']);
  t.equal(await marks({ prompt: '', label: 'live' }), 'SITE1');
  const text = await call('POST', '/v1/apps/a/compile?label=live', '', { 'content-type': 'text/plain' });
  t.equal(marksIn(text.body), 'ONE1');
  const verify = (label) => ok('POST', '/v1/verify', { chatAppId: 'a', label, reply: '<two>x</two>' });
  t.strictSame([(await verify('live')).ok, (await verify(null)).ok], [false, true]);
  t.equal(await marks({ ...request, label: 'live', state: { long: 'word '.repeat(600_000) } }), 'ONE1', 'in a worker');

  await release('live', 'app:a');
  await tag('a/two', 'TWO2');
  t.equal(await marks({ ...request, label: 'live' }), 'ONE1 TWO2', 'a tag that lacks the label is at its newest');
  t.match((await compile({ ...request, label: 'lvie' })).warnings, [{ code: 'unknown_label' }]);
  await ok('DELETE', '/v1/site/labels/live');
  t.equal(await marks({ prompt: '', label: 'live' }), 'SITE2');
  await ok('PUT', '/v1/site', {});
});

await t.test('the label also chooses prompts and partials, unless a version is pinned', async (t) => {
  await store('part', 'PART1');
  await store('main', 'MAIN1 {{> part}}');
  t.strictSame(movesOf(await release('live', 'main')), ['prompt main 0>1', 'prompt part 0>1']);
  await store('part', 'PART2');
  await store('main', 'MAIN2 {{> part}}');
  await store('part', 'PART3');
  await store('draft', 'DRAFT1');
  const at = (fields) => marks({ chatAppId: 'a', label: 'live', ...fields });
  t.equal(await at({ promptRef: { name: 'main' } }), 'MAIN1 PART1 ONE1 TWO2');
  t.equal(await at({ promptRef: { name: 'main', label: 'live' }, label: null }), 'MAIN1 PART1 ONE1 TWO2');
  t.equal(await at({ promptRef: { name: 'main', version: 2 } }), 'MAIN2 PART2 ONE1 TWO2');
  t.equal(await at({ prompt: '{{> part}}{{> absent}}', state: {}, onMissing: 'empty' }), 'PART1 ONE1 TWO2');
  const refused = (request) => refusal('POST', '/v1/compile', { label: 'live', ...request });
  t.match(await refused({ prompt: '{{> draft}}', state: {} }), /^422 missing_variable: .*"draft" has no label "live"/);
  t.match(
    await refusal('POST', '/v1/compile?label=live', { prompt: '' }),
    /^400 invalid_request: label: this route takes no query parameters$/,
  );
  t.match(await refused({ promptRef: { name: 'draft' } }), /^404 unknown_prompt: .* no label "live"/);
  t.match(await refused({ promptRef: { name: 'main', label: 'other' } }), /^400 invalid_request: label: differs/);
});

await t.test('what a label needs cannot be deleted', async (t) => {
  await tag('b/used', 'USED1');
  await app('b', 'b/used');
  await release('live', 'app:b');
  await app('b');
  t.match(await refusal('DELETE', '/v1/apps/b'), /^409 in_use: .* app "b" \(live\)/);
  t.match(await refusal('DELETE', '/v1/tags/a/one'), /^409 in_use: .* tag "a\/one" \(live\)/);
  t.match(await refusal('DELETE', '/v1/tags/b/used'), /^409 in_use: .* used by app "b" at label "live"/);
  await release('live', 'app:b');
  await ok('DELETE', '/v1/tags/b/used');
  t.match(await refusal(...releaseCall('live', 'app:b@1')), /^422 unknown_tag: documents.0: There is no tag "b\/used"/);
});

await t.test('a release is one revision or none, and a dry run says the same', async (t) => {
  const start = await revision();
  const cases = [
    [releaseCall('live', 'main absent'), /^404 not_found: documents.1: There is no prompt "absent"/],
    [releaseCall('live', 'main tag:a/one@9'), /^404 not_found: documents.1: The tag "a\/one" has no version 9/],
    [releaseCall('live', 'site:other'), /^404 not_found: .* Its id is "site"/],
    [releaseCall('live', 'main main@1'), /^400 invalid_request: documents.1: the prompt "main" is listed twice/],
    [releaseCall('live', 'tag:'), /^400 invalid_request: documents.0.id: required/],
    [releaseCall('live', 'main', { documents: [] }), /^400 invalid_request: documents/],
    [releaseCall('live', 'main', { percent: 101 }), /^400 invalid_request: percent/],
    [releaseCall('live', 'main', { documents: [{ kind: 'prompt', id: 'main', from: 0 }] }), /^412 version_conflict/],
  ];
  for (const [request, expected] of cases) t.match(await refusal(...request), expected);
  const planned = await plan('live', 'main tag:a/one app:a');
  t.strictSame([movesOf(planned), planned.liveAt], [['prompt main 1>2', 'tag a/one 1>2'], ['live']]);
  t.strictSame(
    planned.impact.map(({ chatAppId, label }) => [chatAppId, label]),
    [['a', 'live']],
  );
  t.match(planned.impact[0].diff, /^-ONE1\n\+ONE2$/m);
  t.equal(await revision(), start);

  t.strictSame(await release('live', 'main tag:a/one app:a'), { ...planned, revision: start + 1 });
  t.equal(await marks({ chatAppId: 'a', promptRef: { name: 'main', label: 'live' } }), 'MAIN2 PART1 ONE2 TWO2');
  const again = await release('live', 'main', { documents: [{ kind: 'prompt', id: 'main', from: 1 }] });
  t.match(again, { revision: start + 1, moves: { length: 0 } }, 'a retry is no conflict');
});

await t.test('apply with a label writes and releases in one revision', async (t) => {
  const start = await revision();
  const bundle = {
    apps: [{ chatAppId: 'c', features: enabling('c/new') }],
    tags: [{ ...tagRef('c/new'), llmInstructionsMd: 'NEW1' }],
    prompts: [
      { name: 'draft', prompt: 'DRAFT1' },
      { name: 'fresh', prompt: 'FRESH1 {{> part}}' },
    ],
  };
  const result = await ok('POST', '/v1/config/apply?label=next', bundle);
  t.equal(result.revision, start + 1);
  t.strictSame(movesOf(result), [
    'tag c/new 0>1',
    'app c 0>1',
    'prompt draft 0>1',
    'prompt fresh 0>1',
    'prompt part 0>3',
  ]);
  t.equal(await marks({ chatAppId: 'c', promptRef: { name: 'fresh' }, label: 'next' }), 'FRESH1 PART3 NEW1');
  t.strictSame((await ok('POST', '/v1/config/apply?label=next', bundle)).changes, []);
});

await t.test('impact has each prompt that changes through a partial or a tag, at each label', async (t) => {
  await tag('d/phase', 'PHASE1');
  await store('inner', 'INNER1');
  await store('middle', 'and {{> inner}}');
  await store('outer', 'Hi {{> middle}}.', {
    phases: [{ name: 'p', append: 'More.', tagsEnabled: [tagRef('d/phase')] }],
  });
  await store('shielded', '{{> inner}}', { partials: { inner: 'Own.' } });
  await release('live', 'outer shielded');
  const subjects = ({ impact }) => impact.map(({ prompt, label }) => `${prompt}@${label}`);
  const dryRun = (bundle) => ok('POST', '/v1/config/apply?dryRun=true', bundle);

  const byPartial = await dryRun({ prompts: [{ name: 'inner', prompt: 'INNER2 and more words' }] });
  t.strictSame([subjects(byPartial), byPartial.liveAt], [['middle@undefined', 'outer@undefined'], []]);
  t.equal(byPartial.impact[0].tokensBefore, (await compile({ promptRef: { name: 'middle' } })).tokens);
  t.match(byPartial.impact[1].diff, /^-Hi and INNER1\.\n\+Hi and INNER2 and more words\.$/m);

  const byTag = await dryRun({ tags: [{ ...tagRef('d/phase'), llmInstructionsMd: 'PHASE2' }] });
  t.strictSame([subjects(byTag), byTag.liveAt], [['outer@undefined', 'outer@live'], ['live']]);
  t.match(byTag.impact[1].diff, /^-PHASE1\n\+PHASE2$/m);

  await ok('PUT', '/v1/site', { features: { tags: { enabled: false } } });
  const whileOff = await dryRun({ tags: [{ ...tagRef('d/phase'), llmInstructionsMd: 'PHASE2' }] });
  t.strictSame(whileOff.impact, byTag.impact, 'an app may turn on what the site turns off');
  await ok('PUT', '/v1/site', {});

  await store('inner', 'INNER2');
  t.strictSame(subjects(await plan('live', 'inner')), ['middle@live', 'outer@live']);
  t.strictSame((await dryRun({ prompts: [{ name: 'outer', prompt: 'Its own text.' }] })).impact, []);

  const edit = await dryRun({ tags: [{ ...tagRef('c/new'), llmInstructionsMd: 'NEW2' }] });
  t.strictSame([edit.impact.length, edit.liveAt], [1, ['live']], 'an app is listed once, and "next" has the tag');
});

await t.test('newVariables are the names that a caller must now send', async (t) => {
  const old = '{{kept}} {{user.id}} {{#if maybe}}{{maybe}}{{rare}}{{/if}}';
  await store('vars', old);
  await store('row', '{{title}}');
  t.strictSame((await release('live', 'vars')).newVariables, ['kept', 'rare', 'user.id']);
  const cases = [
    ['{{kept}} {{plan}} {{json cart}} {single}', {}, ['cart', 'plan', 'single']],
    ['{{maybe}} {{user}} {{user.name}}', {}, ['maybe', 'user.name']],
    ['{{plan}} {{slot.tone}}', { defaults: { plan: 'free' } }, ['slot.tone']],
    ['{{plan}}', { onMissing: 'empty' }, []],
    ['{topic?} `{code}` {{_private}} {{system_message}} {{locale}} {{prompt-assistance}}', {}, []],
    ['{{#if a}}{{a}} {{b}}{{else}}{{c}}{{/if}}{{#unless d}}no{{else}}{{d}}{{/unless}}', {}, ['b', 'c']],
    ['{{#each rows}}{{> row}} {{@index}}{{/each}}{{#person}}{{age}}{{/person}}', {}, []],
    ['{{rare}}', {}, ['rare']],
    ['{{#if other}}{{rare}} {{other.id}}{{/if}}', {}, []],
    ['{{> row}}', {}, ['title']],
    ['{{> row}}', { defaults: { title: '' } }, []],
    ['', { turn: '{{now}}', chat: [{ role: 'user', content: '{{asked}}' }] }, ['asked', 'now']],
    ['', { phases: [{ name: 'p', when: { tier: 'gold', gift: false }, append: '{{tier}} {{gift}}' }] }, ['gift']],
    ['{plan}', { syntax: 'python' }, ['plan']],
    ['{{plan}}', { syntax: 'text' }, []],
  ];
  for (const [prompt, fields, expected] of cases) {
    const bundle = { prompts: [{ name: 'vars', prompt, ...fields }] };
    for (const query of ['', '&label=live']) {
      t.strictSame(
        (await ok('POST', `/v1/config/apply?dryRun=true${query}`, bundle)).newVariables,
        expected,
        prompt + query,
      );
    }
  }
});

await t.test('an edited history is refused where its labels make no sense', async (t) => {
  const exported = await ok('GET', '/v1/config?history=true');
  const withLast = (change) => {
    const history = structuredClone(exported.history);
    Object.assign(
      history.findLast(({ id }) => id === 'app:c/next'),
      change,
    );
    return () => configurationOf({ history });
  };
  t.throws(withLast({ id: 'key:c/next' }), { message: /not the id of this label/ });
  t.throws(withLast({ id: 'prompt:draft/other' }), { message: /not the id of this label/ });
  t.throws(withLast({ body: {} }), { message: /body.version: required/ });
  t.throws(withLast({ body: { rollout: { id: 2, version: 7, percent: 5 } } }), {
    message: /the app has no such version/,
  });
  t.throws(withLast({ body: { rollout: { id: 9999, version: 1, percent: 5 } } }), {
    message: /does not fit the others/,
  });
  t.match(await refusal(...tagCall('a/one', 'x', {}, '?label=live')), /^400 invalid_request: label: unknown field/);
});

await onBothStores(t, async (t, source) => {
  const { release, tag, app, store } = releasing(source);
  const edit = async (version) => {
    await Promise.all([tag('e/card', `CARD${version}`), store('story', `STORY${version}`)]);
    await source.ok('PUT', '/v1/apps/e', { title: `${version}`, features: enabling('e/card') });
  };
  await tag('e/card', 'CARD0');
  await app('e');
  const requests = ['', 'a', 'b', 'c', 'd', 'e'].map((rolloutKey) => ({
    chatAppId: 'e',
    promptRef: { name: 'story' },
    label: 'live',
    rolloutKey,
  }));
  const answers = [];
  const note = async () => answers.push(await Promise.all(requests.map((request) => source.compile(request))));
  const all = 'story tag:e/card app:e site:';
  await edit(1);
  await release('live', all, { note: 'First' }).then(note);
  await edit(2).then(note);
  await release('live', all, { percent: 50 }).then(note);
  await release('live', all).then(note);
  await edit(3);
  await release('live', 'story@1 tag:e/card@2 app:e@2', { percent: 50 }).then(note);
  t.strictSame(
    answers.map((each) => [...new Set(each.map(({ prompt }) => marksIn(prompt)))].join()),
    ['STORY1 CARD1', 'STORY1 CARD1', 'STORY1 CARD1,STORY2 CARD2', 'STORY2 CARD2', 'STORY2 CARD2,STORY1 CARD1'],
  );

  const exported = await source.ok('GET', '/v1/config?history=true');
  const copy = await api(t);
  // In two parts, so that the second points to versions which the copy has to read from its store.
  const cut = answers[3][0].revision;
  await copy.ok('POST', '/v1/config/apply', { history: exported.history.filter((entry) => entry.revision <= cut + 3) });
  await copy.ok('POST', '/v1/config/apply', exported);
  t.strictSame(await copy.ok('GET', '/v1/config?history=true'), exported);
  for (const [name, other] of Object.entries({ source, copy })) {
    const replay = (then) =>
      Promise.all(requests.map((request) => other.compile({ ...request, revision: then[0].revision })));
    t.strictSame(await Promise.all(answers.map(replay)), answers, `the ${name} replays each side at each revision`);
  }
  const config = configurationOf(exported);
  t.strictSame(
    requests.map((request) => compileOffline(request, config)),
    answers.at(-1),
    'and the library agrees',
  );
});

import fc from 'fast-check';
import t from 'tap';
import { seed } from '../../src/catalog/bundle/seed.ts';
import { sideOf } from '../../src/catalog/read/sides.ts';
import { View } from '../../src/catalog/read/view.ts';
import { labelEdits, releaseEdits } from '../../src/catalog/write/moves.ts';
import { stage, stageAtOnce } from '../../src/catalog/write/stage.ts';
import { compile as compileOffline, Problem } from '../../src/index.ts';
import { times } from '../compiler/support.js';
import { api } from '../support/api.js';
import { marksIn, movesOf, releasing } from './releasing.js';

const server = await api(t);
const { ok, call, refusal, compile, log } = server;
const { release, releaseCall, plan, tag, app, store } = releasing(server);

const KEYS = times(60, (index) => `user-${index}`);
/** The keys that get each outcome, such as `candidate MAIN2`. */
async function outcomes(request) {
  const byOutcome = {};
  for (const rolloutKey of KEYS) {
    const { rollout = 'none', prompt } = await compile({ label: 'live', rolloutKey, ...request });
    (byOutcome[`${rollout} ${marksIn(prompt)}`] ??= []).push(rolloutKey);
  }
  return byOutcome;
}
const kinds = async (request) => Object.keys(await outcomes(request)).sort();
const main = { chatAppId: 'shop', promptRef: { name: 'main' } };
const BOTH = 'main tag:shop/card';

await t.test('a rollout grows by keeping its keys, and brings its partials for them alone', async (t) => {
  await Promise.all([tag('shop/card', 'CARD1'), store('main', 'MAIN1'), store('part', 'PART1')]);
  await app('shop', 'shop/card');
  await release('live', BOTH);
  await Promise.all([tag('shop/card', 'CARD2'), store('main', 'MAIN2 {{> part}}')]);

  const moves = ['prompt main 1>2', 'tag shop/card 1>2', 'prompt part 0>1'];
  t.strictSame(movesOf(await release('live', BOTH, { percent: 20 })), moves);
  const [NEW, OLD] = ['candidate MAIN2 PART1 CARD2', 'stable MAIN1 CARD1'];
  const few = await outcomes(main);
  t.strictSame(Object.keys(few).sort(), [NEW, OLD]);
  t.strictSame(await kinds({ ...main, rolloutKey: null }), [OLD], 'without a key');
  t.strictSame(await kinds({ ...main, rolloutKey: '' }), [OLD], 'or with an empty one');
  t.match((await ok('GET', '/v1/prompts/main')).meta, {
    labels: { live: 1 },
    rollouts: { live: { version: 2, percent: 20 } },
  });

  await store('part', 'PART2');
  const growth = await plan('live', BOTH, { percent: 60 });
  t.strictSame([movesOf(growth), growth.impact.map(({ chatAppId }) => chatAppId)], [moves, ['shop']]);
  await release('live', BOTH, { percent: 60 });
  const many = await outcomes(main);
  t.ok(many[NEW].length > few[NEW].length && few[NEW].every((key) => many[NEW].includes(key)));
  await release('live', BOTH, { percent: 20 });
  t.strictSame(await outcomes(main), few);

  const path = `/v1/apps/shop/compile?label=live&rolloutKey=${few[NEW][0]}`;
  t.equal((await call('POST', path, '', { 'content-type': 'text/plain' })).headers.get('x-rollout'), 'candidate');
  const heavy = { ...main, label: 'live', rolloutKey: few[NEW][0], state: { long: 'word '.repeat(600_000) } };
  t.match(await compile(heavy), { rollout: 'candidate', promptVersion: 2 }, 'in a worker');
  const line = JSON.parse(log().trim().split('\n').at(-1));
  t.match(line, { app: 'shop', prompt: 'main', label: 'live', version: 2, rollout: 'candidate', revision: Number });
  t.notMatch(log(), few[NEW][0], 'the key may be personal, and is not logged');
});

await t.test('while it runs, its documents take no other release', async (t) => {
  await store('other', 'OTHER1 {{> part}}');
  await store('main', 'MAIN3');
  const others = [BOTH, 'main@2', 'main@1 tag:shop/card', 'main@2 tag:shop/card app:shop', 'part@1', 'other'];
  for (const names of others) {
    for (const percent of [50, undefined]) {
      t.match(
        await refusal(...releaseCall('live', names, { percent })),
        /^409 in_use: .* to 20% of "live".* prompt "main" version 2/,
      );
    }
  }
  t.match(await refusal('PUT', '/v1/prompts/other/labels/live', { version: 1 }), /^422 broken_release/);
  const file = { prompts: [{ name: 'solo', prompt: 'SOLO1' }] };
  await ok('POST', '/v1/config/apply', file);
  await release('solo', 'solo', { percent: 10 });
  t.match(await refusal('POST', '/v1/config/apply?label=solo', file), /^409 in_use/, 'a merge does not finish it');
  t.match(await refusal('DELETE', '/v1/prompts/part'), /^409 in_use/);
  t.match(await release('staging', 'main'), { moves: [{ to: 3 }] }, 'another label is free');
});

await t.test('it ends with 0, with 100, or with a move of one label', async (t) => {
  const ended = await release('live', BOTH, { percent: 0 });
  t.strictSame(
    movesOf(ended),
    ['prompt main 2>1', 'tag shop/card 2>1', 'prompt part 1>0'],
    'though there is a newer draft',
  );
  t.strictSame([await kinds(main), (await ok('GET', '/v1/prompts/part')).meta.labels], [['none MAIN1 CARD1'], {}]);
  t.strictSame((await release('live', BOTH, { percent: 0 })).moves, []);

  await release('live', BOTH, { percent: 50 });
  await ok('PUT', '/v1/tags/shop/card/labels/live', { version: 1 });
  t.strictSame(await kinds(main), ['none MAIN1 CARD1']);
  await release('live', BOTH, { percent: 50 });
  await release('live', BOTH, { percent: 100 });
  t.strictSame(await kinds(main), ['none MAIN3 CARD2']);
});

await t.test('no draft keeps it from being ended', async (t) => {
  await tag('shop/still', 'STILL1');
  await store('framed', 'ONE1 {{> sent}}');
  await release('drafts', 'framed tag:shop/still');
  await store('framed', 'TWO1 {{> sent}}');
  await release('drafts', 'framed tag:shop/still', { percent: 10 });
  await Promise.all([store('sent', 'DRAFT1'), tag('shop/still', 'STILL2')]);
  t.match(await release('drafts', 'framed tag:shop/still', { percent: 0 }), {
    percentBefore: 10,
    moves: { length: 1 },
  });
});

await t.test('only a compile that reads one of its documents names a side', async (t) => {
  await tag('shop/card', 'CARD3', { disabled: true });
  await release('live', 'tag:shop/card', { percent: 50 });
  t.strictSame(
    await kinds(main),
    ['candidate MAIN3', 'stable MAIN3 CARD2'],
    'also where the candidate turns a tag off',
  );
  t.strictSame(await kinds({ promptRef: { name: 'main' } }), ['none MAIN3']);

  await store('main', 'MAIN4');
  await release('live', 'main', { percent: 50 });
  t.strictSame(await kinds(main), [
    'candidate MAIN3',
    'candidate MAIN4',
    'candidate MAIN4 CARD2',
    'stable MAIN3 CARD2',
  ]);
  t.strictSame(await kinds({ promptRef: { name: 'main', version: 1 } }), ['none MAIN1']);
  t.match(await ok('GET', '/metrics'), /^promptc_compiles_total\{prompt="main",version="4"\} \d+$/m);
});

await t.test("a key's place is fixed by the rollout alone, and places are even", async (t) => {
  t.strictSame([sideOf('user-1')(7, 0), sideOf('user-1')(7, 100)], [false, true]);
  const places = ['user-1', 'user-2', 'Zoë'].map(
    (key) => times(101).findIndex((percent) => sideOf(key)(7, percent)) - 1,
  );
  t.strictSame(places, [77, 31, 54], 'so every release and replica agrees');
  const inTenth = (rollout) => times(20_000, String).filter((key) => sideOf(key)(rollout, 10));
  const [first, second] = [inTenth(7), new Set(inTenth(8))];
  t.ok(Math.abs(first.length - 2000) < 150, `${first.length}`);
  t.ok(Math.abs(first.filter((key) => second.has(key)).length - 200) < 50, 'two rollouts choose on their own');
});

await t.test('after any releases that are taken, each labelled prompt compiles on every side', async (t) => {
  const names = ['a', 'b', 'c', 'd'];
  const steps = fc.array(
    fc.record({
      act: fc.constantFrom('store', 'store', 'release', 'release', 'release', 'label', 'unlabel'),
      chosen: fc.shuffledSubarray(names, { minLength: 1, maxLength: 2 }),
      includes: fc.subarray(names, { maxLength: 2 }),
      percent: fc.constantFrom(0, 30, 30, 60, 100),
      back: fc.constantFrom(0, 0, 1),
    }),
    { maxLength: 30, size: 'max' },
  );
  const counts = { compiled: 0, candidate: 0, mixed: 0, broken_release: 0, in_use: 0 };
  const holds = (writes) => {
    let { after: snapshot } = seed(false);
    const versions = Object.fromEntries(names.map((name) => [name, []]));
    for (const write of [...names.map((name) => ({ act: 'store', chosen: [name], includes: [] })), ...writes]) {
      const { act, chosen, includes, percent, back } = write;
      const choices = chosen.map((id) => ({ kind: 'prompt', id, to: versions[id].at(-1 - back) ?? versions[id][0] }));
      const [first] = choices;
      // Inside a section, so that no cycle is endless, and yet every partial is needed.
      const prompt = includes.map((other) => `{{#deeper}}{{> ${other}}}{{/deeper}}`).join();
      const edits = {
        store: () => [{ kind: 'prompt', id: first.id, body: { name: first.id, prompt } }],
        label: () => labelEdits(snapshot, 'live', first, first.to),
        unlabel: () => labelEdits(snapshot, 'live', first, undefined),
      }[act];
      const moves = edits ? undefined : (edited) => releaseEdits(edited, 'live', choices, percent);
      try {
        snapshot = stageAtOnce(stage(snapshot, edits?.() ?? [], { by: 'admin' }, moves)).after;
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
        counts[error.code]++;
      }
      if (act === 'store') versions[first.id].push(snapshot.get('prompt', first.id));
      counts.mixed += Number(new Set(snapshot.all('label').flatMap(({ body }) => body.rollout?.id ?? [])).size > 1);
      for (const rolloutKey of times(6, String)) {
        for (const name of View.of(snapshot, { label: 'live', rolloutKey }).promptNames()) {
          const request = {
            promptRef: { name },
            label: 'live',
            rolloutKey,
            state: { deeper: { deeper: { deeper: false } } },
          };
          counts.candidate += Number(compileOffline(request, new View(snapshot)).rollout === 'candidate');
          counts.compiled++;
        }
      }
    }
  };
  t.doesNotThrow(() => fc.assert(fc.property(steps, holds), { seed: 3, numRuns: 250 }));
  t.ok(Math.min(...Object.values(counts)) > 20, JSON.stringify(counts));
});

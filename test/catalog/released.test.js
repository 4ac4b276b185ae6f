import fc from 'fast-check';
import t from 'tap';
import { seed } from '../../src/catalog/bundle/seed.ts';
import { View } from '../../src/catalog/read/view.ts';
import { stage, stageAtOnce } from '../../src/catalog/write/stage.ts';
import { compile, Problem } from '../../src/index.ts';
import { api } from '../support/api.js';

const { ok, refusal, compile: compileOnServer } = await api(t);
const store = (name, prompt, fields) => ok('PUT', `/v1/prompts/${name}`, { prompt, ...fields });
const move = (name, version) => ['PUT', `/v1/prompts/${name}/labels/live`, { version }];
const remove = (name) => ['DELETE', `/v1/prompts/${name}/labels/live`];
const live = async (name, fields) => (await compileOnServer({ promptRef: { name, label: 'live' }, ...fields })).prompt;

await t.test('a label needs every partial below it, and keeps them', async (t) => {
  await store('leaf', 'leaf');
  await store('mid', 'mid');
  await store('mid', 'mid {{> leaf}}');
  await store('top', 'top', { phases: [{ name: 'rare', when: { rare: true }, append: '{{> mid}}' }] });
  t.match(
    await refusal(...move('top', 1)),
    /^422 broken_release: At the label "live", "top" would .* lack it: "mid"\./,
  );
  await ok(...move('mid', 1));
  await ok(...move('top', 1));
  t.match(await refusal(...move('mid', 2)), /^422 broken_release: .* "mid", "top" would .* lack it: "leaf"\./);
  await ok(...move('leaf', 1));
  await ok(...move('mid', 2));
  t.equal(await live('top', { state: { rare: true } }), 'top\n\nmid leaf');

  t.equal(
    await refusal(...remove('leaf')),
    '409 in_use: The label "live" of "leaf" is needed by "mid", "top". Move or remove the label there first.',
  );
  t.equal(
    await refusal('DELETE', '/v1/prompts/top'),
    '409 in_use: A document with labels cannot be deleted: prompt "top" (live). Remove the labels first.',
  );
  for (const name of ['top', 'mid', 'leaf']) await ok(...remove(name));
  for (const name of ['top', 'mid']) await ok('DELETE', `/v1/prompts/${name}`);
});

await t.test('a partial that was deleted is not taken for one that callers send', async (t) => {
  await store('old', '{{> leaf}}');
  await store('old', 'plain');
  await ok('DELETE', '/v1/prompts/leaf');
  t.match(await refusal(...move('old', 1)), /^422 broken_release: .* "leaf" \(not stored\)/);
});

await t.test('callers may send a partial, but a move cannot ask them for a new one', async (t) => {
  await store('framed', 'One {{> sent}}');
  await store('framed', 'Two {{> sent}}');
  await store('framed', 'Three {{> sent}} {{> typo}}');
  await store('framed', 'Four {{> sent}}{{> extra}}', { partials: { extra: '' } });
  await ok(...move('framed', 1));
  await ok(...move('framed', 2));
  t.match(await refusal(...move('framed', 3)), /^422 broken_release: .* lack it: "typo" \(not stored\)\./);
  await ok(...move('framed', 4));
  t.equal(await live('framed', { partials: { sent: 'S' } }), 'Four S');

  await store('framed', 'Five');
  await ok(...move('framed', 5));
  await ok(...move('framed', 2));
  t.equal(await live('framed', { partials: { sent: 'S' } }), 'Two S', 'a move back may');
});

await t.test('partials may not include each other without end', async (t) => {
  await store('ping', 'ping {{> pong}}');
  for (const prompt of ['pong', 'pong {{> ping}}', 'pong{{#again}} {{> ping}}{{/again}}']) await store('pong', prompt);
  await ok(...move('pong', 1));
  await ok(...move('ping', 1));
  t.match(await refusal(...move('pong', 2)), /^422 broken_release: .* "ping" would always .* through "pong", "ping"\./);
  await ok(...move('pong', 3));
  t.equal(await live('ping'), 'ping pong');

  const chain = (length) =>
    Object.fromEntries(Array.from({ length }, (_, n) => [`p${n}`, n + 1 < length ? `{{> p${n + 1}}}` : 'end']));
  for (const length of [32, 33]) await store('deep', '{{> p0}}', { partials: chain(length) });
  await ok(...move('deep', 1));
  t.equal(await live('deep'), 'end');
  t.match(await refusal(...move('deep', 2)), /^422 broken_release/);
});

await t.test('a prompt may include itself, and text includes nothing', async (t) => {
  await store('tree', '{{#child}}{{> tree}}{{/child}}{{! {{> old}} }}');
  await store('plain', '{{> tree}}', { syntax: 'text' });
  await ok(...move('plain', 1));
  await ok(...move('tree', 1));
  await t.resolves(ok(...remove('tree')));
});

await t.test('after any writes that are taken, every label compiles', async (t) => {
  const names = ['a', 'b', 'c', 'd'];
  const steps = fc.array(
    fc.record({
      act: fc.constantFrom('store', 'label', 'label', 'label', 'unlabel', 'delete'),
      name: fc.constantFrom(...names),
      includes: fc.subarray(names, { maxLength: 2 }),
      own: fc.subarray(names, { maxLength: 1 }),
      pick: fc.nat(),
    }),
    { maxLength: 40, size: 'max' },
  );
  const counts = { compiled: 0, broken_release: 0, in_use: 0 };
  const holds = (writes) => {
    let { after: snapshot } = seed(false);
    const versions = Object.fromEntries(names.map((name) => [name, []]));
    const firsts = names.map((name) => ({ act: 'store', name, includes: [], own: [] }));
    for (const { act, name, includes, own, pick } of [...firsts, ...writes]) {
      const prompt = includes.map((other) => `{{> ${other}}}`).join();
      const target = versions[name][pick % versions[name].length];
      const edit = {
        store: {
          kind: 'prompt',
          id: name,
          body: { name, prompt, partials: Object.fromEntries(own.map((each) => [each, ''])) },
        },
        delete: { kind: 'prompt', id: name, body: null },
        label: snapshot.get('prompt', name) && {
          kind: 'label',
          id: `${name}/live`,
          body: { version: target?.version },
          target,
        },
        unlabel: { kind: 'label', id: `${name}/live`, body: null },
      }[act];
      try {
        snapshot = stageAtOnce(stage(snapshot, edit ? [edit] : [], { by: 'admin' })).after;
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
        counts[error.code]++;
      }
      if (act === 'store') versions[name].push(snapshot.get('prompt', name));
      for (const { id } of snapshot.all('label')) {
        compile({ promptRef: { name: id.split('/')[0], label: 'live' } }, new View(snapshot));
        counts.compiled++;
      }
    }
  };
  t.doesNotThrow(() => fc.assert(fc.property(steps, holds), { seed: 2, numRuns: 400 }));
  t.ok(Math.min(...Object.values(counts)) > 50, JSON.stringify(counts));
});

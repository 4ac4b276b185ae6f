import t from 'tap';
import { untilRedisIsConnected } from '../../harness/faults.ts';
import { until } from '../../harness/process.ts';
import { fleet } from '../faults/support.js';
import { needsServers, postgres, redis } from '../support/servers.js';

const appWith = (...tags) => ({
  features: {
    agentInstructionAssistance: { enabled: true, includeInstructionsForTags: true },
    tags: { tagsEnabled: tags.map((tag) => ({ scope: 'builtin', tag })) },
  },
});

t.test('two replicas share blocks through Redis', needsServers, async (t) => {
  const [database, cache] = await Promise.all([postgres(t), redis(t)]);
  const { replicas } = await fleet(t, 2, { env: { DATABASE_URL: database.url, REDIS_URL: cache.url } });
  const [first, second] = replicas;
  await Promise.all(replicas.map(untilRedisIsConnected));

  const compile = async (replica, chatAppId, more) => {
    const { headers, body } = await replica.call('POST', '/v1/compile', { chatAppId, prompt: 'Hello.', ...more });
    return { from: headers.get('x-cache'), body };
  };
  const keysOf = (app) => cache.use((client) => client.keys(`promptc:blocks:${app}:*`));
  /** Makes the apps, and has the first replica put their blocks into Redis. */
  const warm = async (apps) => {
    await first.ok('POST', '/v1/config/apply', {
      apps: Object.entries(apps).map(([chatAppId, tags]) => ({ chatAppId, ...appWith(...tags) })),
    });
    const entries = {};
    for (const app of Object.keys(apps)) {
      const compiled = await compile(first, app);
      await until(`${app} never reached Redis.`, async () => (await keysOf(app)).length === 1);
      entries[app] = { ...compiled, key: (await keysOf(app))[0] };
    }
    return entries;
  };

  await t.test('one builds a block, and the other reads it', async (t) => {
    // On a busy machine a read may run past its 250 ms, which is a miss. One of three will not.
    const entries = await warm({ a: ['chart'], b: ['image'], c: ['prompt'] });
    const sources = [];
    for (const [app, { from, body, key }] of Object.entries(entries)) {
      const shared = await compile(second, app);
      sources.push(shared.from);
      t.strictSame([from, shared.body, (await compile(second, app)).from], ['miss', body, 'memory']);
      const seconds = await cache.use((client) => client.ttl(key));
      t.ok(seconds > 86_000 && seconds <= 86_400, 'the entry expires in a day');
    }
    t.ok(sources.includes('redis'), sources.join());
  });

  await t.test(
    'a request that overrides a line is no miss, and one with its own tags stays out of Redis',
    async (t) => {
      const agentInstructionAssistance = {
        inherit: true,
        completeExampleInstructionLine: { enabled: true, mdLine: 'X' },
      };
      t.equal((await compile(first, 'a', { features: { agentInstructionAssistance } })).from, 'memory');
      t.equal((await compile(first, 'a', appWith('download'))).from, 'miss');
      t.equal((await keysOf('a')).length, 1);
    },
  );

  await t.test('each label and side has an entry, which goes when none of them has that block', async (t) => {
    const edit = (text) => first.ok('PUT', '/v1/tags/builtin/staged', { llmInstructionsMd: text });
    const release = (percent) =>
      first.ok('POST', '/v1/releases', { label: 'live', documents: [{ kind: 'tag', id: 'builtin/staged' }], percent });
    const textsOn = async (replica) => {
      const keys = Array.from({ length: 20 }, (_, key) => ({ label: 'live', rolloutKey: `${key}` }));
      const answers = await Promise.all(keys.map((more) => compile(replica, 'staged', more)));
      return [...new Set(answers.map(({ body }) => /Text \d/.exec(body.prompt)[0]))].sort().join();
    };
    await edit('Text 1');
    const {
      staged: { key },
    } = await warm({ staged: ['staged'] });
    await release(100);
    await edit('Text 2');
    t.strictSame(await keysOf('staged'), [key], 'the label still has it');
    t.equal(await textsOn(second), 'Text 1');
    await release(50);
    t.strictSame([await textsOn(first), await textsOn(second)], ['Text 1,Text 2', 'Text 1,Text 2']);
    await until('The candidate never reached Redis.', async () => (await keysOf('staged')).length === 2);
    await release(100);
    t.match(await keysOf('staged'), { length: 1 });
    t.notOk((await keysOf('staged')).includes(key));
    t.equal(await textsOn(second), 'Text 2');
  });

  await t.test('an entry that promptc did not write under that key is ignored, and replaced', async (t) => {
    const entries = await warm({ swapped: ['chart'], edited: ['image'], list: ['prompt'], bytes: ['download'] });
    const { swapped, edited, list, bytes } = entries;
    const valid = await cache.use(async (client) => {
      const values = await client.mget(Object.values(entries).map(({ key }) => key));
      await client.set(swapped.key, values[1]);
      await client.set(edited.key, values[1].replace('Never make one up', 'Always make one up'));
      await client.multi().del(list.key).rpush(list.key, 'x').exec();
      await client.set(bytes.key, Buffer.from([0xff, 0x20, 0x00]));
      return values;
    });
    for (const [index, [app, { body, key }]] of Object.entries(entries).entries()) {
      t.strictSame(await compile(second, app), { from: 'miss', body }, app);
      const stored = () => cache.use((client) => client.get(key).catch(() => null));
      await until(`${app} was not replaced.`, async () => (await stored()) === valid[index]);
    }
  });

  await t.test('a tag that cannot be counted does not matter while its block is off', async (t) => {
    await first.ok('POST', '/v1/config/apply', {
      tags: [{ scope: 'shop', tag: 'run', llmInstructionsMd: `Draw ${'x'.repeat(270_000)} here.` }],
      apps: [{ chatAppId: 'off', features: { tags: { tagsEnabled: [{ scope: 'shop', tag: 'run' }] } } }],
    });
    t.match((await compile(first, 'off')).body, { prompt: 'Hello.', tokens: 2 });
  });

  await t.test('a tag update deletes the entries of exactly the apps that use it', async (t) => {
    await cache.use((client) => client.flushall());
    await warm({ shop: ['chart', 'image'], sales: ['chart'], 'shop.eu': ['image'], bare: [] });
    const cachedApps = async () => (await keysOf('*')).map((key) => key.split(':')[2]).sort();
    await second.ok('PUT', '/v1/tags/builtin/chart', { llmInstructionsMd: 'Draw only bars.' });
    t.strictSame(await cachedApps(), ['bare', 'shop.eu']);
    for (const replica of replicas) t.match((await compile(replica, 'shop')).body.prompt, 'Draw only bars.');
    t.equal((await compile(first, 'shop.eu')).from, 'memory');

    await second.ok('PUT', '/v1/tags/all/note', { llmInstructionsMd: 'Notes.', usageMode: 'global' });
    t.strictSame(await cachedApps(), [], 'a new global tag reaches every app');
  });
});

import t from 'tap';
import { untilRedisIsConnected } from '../../harness/faults.ts';
import { freePort, until } from '../../harness/process.ts';
import { linesOf } from '../faults/support.js';
import { enabling } from '../support/api.js';
import { inProcess } from '../support/in-process.js';
import { needsServers, postgres, proxy, redis } from '../support/servers.js';

t.test('Redis', needsServers, async (t) => {
  const [cache, { url: DATABASE_URL }] = await Promise.all([redis(t), postgres(t)]);
  let apps = 0;
  const compileNewApp = async (replica) => {
    const chatAppId = `app${++apps}`;
    await replica.ok('PUT', `/v1/apps/${chatAppId}`, { features: enabling('builtin/chart') });
    return (await replica.ok('POST', '/v1/compile', { chatAppId, prompt: '' })).prompt;
  };

  await t.test('far away, is still used', async (t) => {
    const far = await proxy(t, { port: Number(new URL(cache.url).port), roundTripMs: 120 });
    const replica = await inProcess(t, { env: { DATABASE_URL, REDIS_URL: `redis://127.0.0.1:${far.port}` } });
    await untilRedisIsConnected(replica);
    await compileNewApp(replica);
    await until('Nothing reached Redis.', () => cache.use((client) => client.dbsize()));
  });

  for (const [cause, fault, mend] of [
    ['NOPERM', 'acl setuser default -set', 'acl setuser default +set'],
    ['OOM', 'config set maxmemory 1', 'config set maxmemory 0'],
    ['READONLY', `replicaof 127.0.0.1 ${await freePort()}`, 'replicaof no one'],
  ]) {
    await t.test(`that answers ${cause}, is logged once and counted`, async (t) => {
      const replica = await inProcess(t, { env: { DATABASE_URL, REDIS_URL: cache.url } });
      await untilRedisIsConnected(replica);
      await cache.use((client) => client.call(...fault.split(' ')));
      for (let count = 0; count < 3; count++) t.match(await compileNewApp(replica), 'type="chart"');
      const counted = async () => /^promptc_redis_errors_total (\d+)/m.exec(await replica.ok('GET', '/metrics'))[1];
      await until('Not counted.', async () => (await counted()) >= 3);
      const warnings = linesOf(replica.log()).filter(({ command }) => command === 'SET');
      t.match(warnings, { length: 1, 0: { level: 40, cause } });
      await cache.use((client) => client.call(...mend.split(' ')));
    });
  }
});

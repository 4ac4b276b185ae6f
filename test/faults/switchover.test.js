import t from 'tap';
import { until } from '../../harness/process.ts';
import { needsServers, postgres, proxy, service } from '../support/servers.js';
import { logOf } from './support.js';

const textOn = async (replica) => {
  const { prompt, stale } = await replica.ok('POST', '/v1/compile', { promptRef: { name: 'main' } });
  return stale ? `${prompt} (stale)` : prompt;
};
const store = (replica, prompt) => replica.ok('PUT', '/v1/prompts/main', { prompt });
const logged = (replica, start) =>
  until(`Never logged: ${start}`, () => logOf(replica).some(({ msg }) => msg.startsWith(start)));
const makeReadOnly = async (server, setting) => {
  await server.sql(`alter system set default_transaction_read_only = ${setting}`);
  await server.sql('select pg_reload_conf()');
  await until('No effect.', async () => (await server.sql('show transaction_read_only')) === setting);
};

t.test('a standby is promoted, and the old primary stays up', needsServers, async (t) => {
  const old = await postgres(t);
  const standby = await postgres(t, { standbyOf: old });
  const route = { port: old.port };
  const env = { DATABASE_URL: old.url.replace(old.port, (await proxy(t, route)).port) };
  const [early, direct] = await Promise.all([service(t, { env }), service(t, { env: { DATABASE_URL: old.url } })]);
  await store(early, 'One');
  // Several connections for reads and writes are open beside the one that polls.
  await Promise.all([1, 2, 3, 4].map(() => early.ok('GET', '/v1/changes')));
  const revisionOn = (server) => server.sql('select max(revision) from promptc_changes').catch(() => '');
  await until('Never replicated.', async () => (await revisionOn(standby)) === '2');

  await t.rejects(
    service(t, { env: { DATABASE_URL: standby.url } }),
    { message: 'cannot be used: it is read-only, or a standby. promptc needs the primary.' },
    'no replica starts on a standby',
  );

  await standby.sql('select pg_promote()');
  await store(early, 'Lost');
  await makeReadOnly(old, 'on');
  route.port = standby.port;
  await store(await service(t, { env }), 'Two');

  t.equal(await textOn(early), 'Two', 'a replica with old connections follows the address');
  await store(early, 'Three');
  const { items } = await early.ok('GET', '/v1/prompts/main/versions');
  t.strictSame(
    items.map(({ prompt }) => prompt),
    ['Three', 'Two', 'One'],
    'and writes and reads there',
  );
  await logged(early, 'the history was rewound');
  t.equal(logOf(early).find(({ msg }) => msg.includes('rewound')).level, 40);

  t.equal(await textOn(direct), 'Lost (stale)', 'a replica that can only reach the old primary says so');
  for (const call of [
    ['PUT', '/v1/site', {}],
    ['GET', '/v1/changes'],
    ['POST', '/v1/compile', { promptRef: { name: 'other' } }],
  ]) {
    t.match(await direct.call(...call), { status: 503, body: { detail: /^Postgres is read-only/ } });
  }
  await logged(direct, 'Postgres is read-only; compiles are marked stale');
  await makeReadOnly(old, 'off');
  await until('Still stale.', async () => (await textOn(direct)) === 'Lost');
});

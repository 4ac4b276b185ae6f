import t from 'tap';
import { FreshnessCheck } from '../../harness/freshness.ts';
import { pgbouncerProgram, startPgBouncer } from '../../harness/pgbouncer.ts';
import { until } from '../../harness/process.ts';
import { needs, needsServers, postgres } from '../support/servers.js';
import { fleet, logOf, needsLinux } from './support.js';

const request = { chatAppId: 'shop', prompt: 'Hello.' };
const refusal = ({ status, headers, body }) => [status, body.code, headers.get('retry-after')];
const UNAVAILABLE = [503, 'unavailable', '1'];

t.test('what callers see of Postgres', { ...needsServers, ...needsLinux }, async (t) => {
  const database = await postgres(t);

  await t.test('through PgBouncer in transaction mode', needs('PgBouncer', pgbouncerProgram), async (t) => {
    const bouncer = await startPgBouncer(database);
    t.teardown(() => bouncer.remove());
    const check = await FreshnessCheck.start(await fleet(t, 2, { env: { DATABASE_URL: bouncer.url } }));
    await check.progress(5).finally(() => check.stop());
    t.strictSame(check.violations, []);
  });

  const start = async (env) => (await fleet(t, 1, { env: { DATABASE_URL: database.url, ...env } })).replica(0);
  const [patient, strict] = await Promise.all([start(), start({ PROMPTC_MAX_STALE_S: '0.5' })]);
  await patient.ok('PUT', '/v1/apps/shop', {});
  await patient.ok('PUT', '/v1/prompts/main', { prompt: '{{> lacking}}' });
  await patient.ok('PUT', '/v1/prompts/main/labels/live', { version: 1 });
  const { key } = await patient.ok('POST', '/v1/keys', { name: 'backend', role: 'compile' });
  const before = await patient.ok('POST', '/v1/compile', request);

  const { cursor } = await patient.ok('GET', '/v1/feed');
  const following = patient.call('GET', `/v1/feed?after=${cursor}&waitMs=60000`);

  await t.test('while it is frozen', (t) =>
    database.child.frozen(async () => {
      const early = patient.call('PUT', '/v1/apps/shop', { title: 'Early' });
      await until('Never stale.', async () => (await patient.ok('GET', '/readyz')).stale);
      t.strictSame(refusal(await early), UNAVAILABLE, 'a write that was under way is refused');
      t.strictSame(refusal(await patient.call('PUT', '/v1/site', {})), UNAVAILABLE, 'and so is a new one');
      t.strictSame(refusal(await following), UNAVAILABLE, 'a client that waits for a change is told');

      const compiled = await patient.call('POST', '/v1/compile', request, { authorization: `Bearer ${key}` });
      t.strictSame(compiled.body, { ...before, stale: true }, 'a known key compiles a known app');
      t.equal(compiled.headers.get('x-stale'), 'true');
      t.match(await patient.ok('GET', '/metrics'), /^promptc_stale 1$/m);

      const stranger = await patient.call('POST', '/v1/compile', request, { authorization: 'Bearer made-meanwhile' });
      t.strictSame(refusal(stranger), UNAVAILABLE, 'an unknown key may be a new one');
      t.strictSame(refusal(await patient.call('POST', '/v1/compile', { ...request, revision: 1 })), UNAVAILABLE);
      t.strictSame(refusal(await patient.call('GET', '/v1/apps/shop')), UNAVAILABLE);

      for (const [fields, lack] of [
        [{ prompt: '', chatAppId: 'lacking' }, 'no chat app "lacking"'],
        [{ promptRef: { name: 'lacking' } }, 'no prompt "lacking"'],
        [{ prompt: '', revision: 999 }, 'Revision 999'],
        [{ prompt: '', features: { tags: { tagsEnabled: [{ scope: 'a', tag: 'b' }] } } }, 'no tag "a/b"'],
        [{ promptRef: { name: 'main' } }, 'no partial "lacking"'],
        [{ promptRef: { name: 'main', label: 'live' } }, '"lacking" has no label'],
      ]) {
        const answer = await patient.call('POST', '/v1/compile', fields);
        t.strictSame(refusal(answer), UNAVAILABLE, 'what it lacks may be new');
        t.match(answer.body.detail, lack);
      }
      const ownFault = await patient.call('POST', '/v1/compile', { prompt: '{{a}}', state: {} });
      t.equal(ownFault.body.code, 'missing_variable', 'no write could bring a value');

      const tooOld = await strict.call('POST', '/v1/compile', request);
      t.strictSame(refusal(tooOld), UNAVAILABLE, 'past PROMPTC_MAX_STALE_S, compiles are refused');
      t.equal(tooOld.body.detail, 'Postgres is out of reach, and PROMPTC_MAX_STALE_S has run out. Try again.');
      t.strictSame(refusal(await strict.call('GET', '/readyz')), UNAVAILABLE);
      t.equal((await strict.call('GET', '/healthz')).status, 200);
    }),
  );

  await t.test('once it is back', async (t) => {
    for (const replica of [patient, strict]) {
      const story = () => logOf(replica).flatMap(({ msg }) => (msg.startsWith('Postgres') ? [msg] : []));
      await until('Never back.', () => story().includes('Postgres is back'));
      t.strictSame(story(), ['Postgres is out of reach; compiles are marked stale', 'Postgres is back']);
      t.strictSame(await replica.ok('GET', '/readyz'), { status: 'ok', stale: false });
      t.strictSame(await replica.ok('POST', '/v1/compile', request), before);
    }
  });

  await t.test('while it answers reads but holds up writes, none waits for ever', async (t) => {
    const lock = 'begin; lock table promptc_changes in exclusive mode; select pg_sleep(100)';
    const holding = database.run('psql', '-Xc', lock, database.url).catch(() => {});
    const holder = "from pg_stat_activity where wait_event = 'PgSleep'";
    await until('No lock.', async () => (await database.sql(`select count(*) ${holder}`)) === '1');
    // One after another, their timeouts would add up to more than the client's minute.
    const writes = Array.from({ length: 60 }, (_, n) => patient.call('PUT', `/v1/apps/held${n}`, {}));
    t.strictSame(new Set((await Promise.all(writes)).map(({ status }) => status)), new Set([503]));
    t.strictSame(await patient.ok('POST', '/v1/compile', request), before, 'compiles are not even stale');
    await database.sql(`select pg_cancel_backend(pid) ${holder}`);
    await holding;
  });
});

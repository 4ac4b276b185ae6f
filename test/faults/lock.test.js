import pg from 'pg';
import t from 'tap';
import { pgbouncerProgram, startPgBouncer } from '../../harness/pgbouncer.ts';
import { until } from '../../harness/process.ts';
import { needs, needsServers, postgres, service } from '../support/servers.js';

t.test('while the table is locked', needsServers, async (t) => {
  const database = await postgres(t);
  const timeouts = () => database.child.output.split('due to statement timeout').length - 1;
  const waiting = async () =>
    Number(await database.sql("select count(*) from pg_stat_activity where wait_event_type = 'Lock'"));
  const locked = async (mode, work) => {
    const holder = new pg.Client(database.url);
    await holder.connect();
    await holder.query(`begin; lock table promptc_changes in ${mode} mode`);
    await work().finally(() => holder.end());
  };

  async function leavesNothingBehind(t, url) {
    const replica = await service(t, { env: { DATABASE_URL: url } });
    const isStale = async () => (await replica.ok('POST', '/v1/compile', { prompt: '' })).stale === true;

    await locked('access exclusive', async () => {
      const earlier = timeouts();
      await until('Postgres ended no poll.', () => timeouts() >= earlier + 3);
      t.ok((await waiting()) <= 1, 'only the newest poll waits');
      t.ok(await isStale());
      t.match((await replica.call('PUT', '/v1/site', {})).body.detail, /table is locked/);
    });
    await until('Still stale.', async () => !(await isStale()));

    await locked('exclusive', async () => {
      t.equal((await replica.call('PUT', '/v1/apps/held', {})).status, 503);
      await until('The write still waits.', async () => (await waiting()) === 0);
    });
    t.equal((await replica.call('GET', '/v1/apps/held')).status, 404, 'a write that timed out does not land later');
  }

  await t.test('directly', (t) => leavesNothingBehind(t, database.url));
  await t.test('through PgBouncer', needs('PgBouncer', pgbouncerProgram), async (t) => {
    const bouncer = await startPgBouncer(database);
    t.teardown(() => bouncer.remove());
    await leavesNothingBehind(t, bouncer.url);
  });
});

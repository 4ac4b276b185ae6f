import t from 'tap';
import { endure, FAULTS } from '../../harness/faults.ts';
import { FreshnessCheck } from '../../harness/freshness.ts';
import { needsServers, postgres, redis } from '../support/servers.js';
import { fleet, needsLinux } from './support.js';

t.test('three replicas under load', { ...needsServers, ...needsLinux }, async (t) => {
  const rig = { postgres: await postgres(t), redis: await redis(t) };
  rig.fleet = await fleet(t, 3, { env: { DATABASE_URL: rig.postgres.url, REDIS_URL: rig.redis.url } });

  await t.test('replicas that start together migrate and seed once', async (t) => {
    const counts =
      'select count(distinct stamp), count(*), (select count(*) from promptc_migrations) from promptc_changes';
    t.equal(await rig.postgres.run('psql', '-XAtc', counts, rig.postgres.url), '1|5|3\n');
  });

  const check = (rig.check = await FreshnessCheck.start(rig.fleet, { readersPerReplica: 1, readPauseMs: 30 }));
  for (const fault of FAULTS) {
    await t.test(fault.name, async (t) => {
      const { reads } = check.figures;
      await endure(rig, fault);
      t.strictSame(check.violations.splice(0), []);
      t.ok(check.figures.reads > reads, 'compiles went on');
    });
  }

  await check.stop();
  t.ok(check.figures.candidateReads > 0, 'rollouts were read from both sides');
  t.strictSame(check.violations, [], 'the history holds every acknowledged write, and agrees with every read');
});

// A follower of a real Postgres, on a clock that moves only when told to.
import { setImmediate } from 'node:timers/promises';
import FakeTimers from '@sinonjs/fake-timers';
import { pino } from 'pino';
import t from 'tap';
import { seed } from '../../src/catalog/bundle/seed.ts';
import { Follower } from '../../src/catalog/read/follower.ts';
import { stage, stageAtOnce } from '../../src/catalog/write/stage.ts';
import { ChangeLog } from '../../src/store/change-log.ts';
import { migrate } from '../../src/store/migrate.ts';
import { openPostgres } from '../../src/store/postgres.ts';
import { needsPostgres } from '../support/api.js';
import { postgres } from '../support/servers.js';

const [LEASE_MS, MAX_STALE_MS, POLL_MS] = [250, 60_000, 80];

t.test('a follower', needsPostgres, async (t) => {
  const database = openPostgres((await postgres(t)).url);
  t.teardown(() => database.close());
  await migrate(database);
  const store = new ChangeLog(database);
  let { after: newest, changes } = seed(false);
  await store.append(undefined, changes);
  const write = async () => {
    const edit = { kind: 'app', id: `a${newest.revision}`, body: { chatAppId: `a${newest.revision}` } };
    const staged = stageAtOnce(stage(newest, [edit], { by: 'admin' }));
    await store.append(newest.head, staged.changes);
    return (newest = staged.after).revision;
  };

  /** `hold` keeps Postgres's answers to one kind of query from the follower, until what it returns is called. */
  async function following(t) {
    const clock = FakeTimers.install({ toFake: ['setInterval', 'clearInterval', 'performance'] });
    const [gates, asked, logged] = [{}, [], []];
    let answers = Promise.resolve();
    const gated =
      (query) =>
      async (...parameters) => {
        const [gate, answer] = [gates[query], store[query](...parameters)];
        asked.push(query);
        answers = answers.then(() => answer);
        await gate;
        return answer;
      };
    const changeLog = { newestStamp: gated('newestStamp'), after: gated('after'), state: gated('state') };
    const log = pino({}, { write: (line) => logged.push(JSON.parse(line).msg) });
    const follower = new Follower(changeLog, LEASE_MS, MAX_STALE_MS, log);
    await follower.start();
    t.teardown(() => [follower.stop(), clock.uninstall()]);
    const hold = (query) => {
      let open;
      gates[query] = new Promise((resolve) => (open = resolve));
      return () => [delete gates[query], open()];
    };
    const settle = async () => {
      for (let seen = -1; seen < asked.length; await setImmediate()) {
        seen = asked.length;
        await answers;
      }
    };
    return { follower, clock, asked, logged, hold, settle };
  }
  const isPending = async (promise) => (await Promise.race([promise, setImmediate('pending')])) === 'pending';

  await t.test('answers from memory while its lease lasts, and no longer', async (t) => {
    const { follower, clock, hold, settle } = await following(t);
    const release = hold('newestStamp');
    const revision = await write();
    clock.tick(LEASE_MS - 1);
    t.equal(follower.fresh().snapshot.revision, revision - 1);
    clock.tick(2);
    const view = follower.fresh();
    t.ok(await isPending(view));
    release();
    await settle();
    t.hasStrict(await view, { snapshot: { revision }, outage: undefined });
  });

  await t.test('counts a lease from the question, not from a late answer', async (t) => {
    const { follower, clock, hold, settle } = await following(t);
    const release = hold('newestStamp');
    clock.tick(POLL_MS);
    await settle();
    const revision = await write();
    clock.tick(LEASE_MS + 1);
    release();
    await settle();
    t.equal(follower.snapshot.revision, revision - 1, 'the answer knew nothing of the write');
    t.equal((await follower.fresh()).snapshot.revision, revision);
  });

  await t.test('goes stale after a second of silence, gives up at its limit, and comes back', async (t) => {
    const { follower, clock, logged, hold, settle } = await following(t);
    const release = hold('newestStamp');
    clock.tick(12 * POLL_MS);
    const view = follower.fresh();
    t.ok(await isPending(view));
    clock.tick(POLL_MS);
    t.hasStrict(await view, { snapshot: { revision: newest.revision }, outage: { code: 'unavailable' } });

    clock.tick(MAX_STALE_MS);
    await t.rejects(follower.fresh(), { code: 'unavailable', message: /PROMPTC_MAX_STALE_S has run out/ });
    release();
    await settle();
    t.equal((await follower.fresh()).outage, undefined);
    t.match(logged, [/compiles are marked stale$/, 'Postgres is back']);
    t.equal(logged.length, 2);
  });

  await t.test('waits five seconds while changes are on their way', async (t) => {
    const { follower, clock, hold, settle } = await following(t);
    hold('after');
    await write();
    clock.tick(POLL_MS);
    await settle();
    clock.tick(59 * POLL_MS);
    t.equal(follower.outage, undefined);
    clock.tick(POLL_MS);
    t.ok(follower.outage);
  });

  await t.test('does not take a pause of its own process for an outage, or trust what it had', async (t) => {
    const { follower, clock, logged, hold, settle } = await following(t);
    const release = hold('newestStamp');
    clock.tick(12 * POLL_MS);
    await settle();
    const revision = await write();
    clock.jump(30_000);
    const view = follower.fresh();
    t.ok(await isPending(view));
    release();
    await settle();
    clock.tick(POLL_MS);
    t.hasStrict(await view, { snapshot: { revision }, outage: undefined });
    t.strictSame(logged, []);
  });

  await t.test('lets only so many requests wait, behind one question', async (t) => {
    const { follower, clock, asked, hold } = await following(t);
    hold('newestStamp');
    asked.length = 0;
    clock.tick(LEASE_MS + 1);
    const views = Array.from({ length: 4096 }, () => follower.fresh());
    await t.rejects(follower.fresh(), { message: /^Too many requests are waiting/ });
    t.ok(await isPending(views.at(-1)));
    t.equal(asked.length, 1);
  });
});

import { pino } from 'pino';
import t from 'tap';
import { seed } from '../../src/catalog/bundle/seed.ts';
import { Follower } from '../../src/catalog/read/follower.ts';
import { stage, stageAtOnce } from '../../src/catalog/write/stage.ts';
import { ChangeLog } from '../../src/store/change-log.ts';
import { openEmbedded } from '../../src/store/embedded.ts';
import { migrate } from '../../src/store/migrate.ts';
import { openPostgres } from '../../src/store/postgres.ts';
import { needsServers, postgres } from '../support/servers.js';

const apps = (snapshot, title, ...ids) =>
  stageAtOnce(
    stage(
      snapshot,
      ids.map((id) => ({ kind: 'app', id, body: { chatAppId: id, title } })),
      { by: 'admin' },
    ),
  );
const times = (count, make) => Promise.all(Array.from({ length: count }, (_, index) => make(index)));

async function behaves(t, database) {
  t.teardown(() => database.close());
  await times(5, () => migrate(database));
  const log = new ChangeLog(database);
  const follower = new Follower(log, 0, 0, pino({ level: 'silent' }));
  const append = ({ before, changes }) => log.append(before.head, changes);

  const seeded = await times(5, () => append(seed(false)));
  t.equal(seeded.filter(Boolean).length, 1, 'of racing seeds, one wins');

  const first = await follower.sync();
  const won = await times(8, (n) => append(apps(first, `${n}`, `a${n}`, `b${n}`)));
  const winner = won.indexOf(true);
  t.equal(won.lastIndexOf(true), winner, 'of racing writes, one wins');
  const second = await follower.sync();
  t.strictSame(
    second.all('app').map(({ id }) => id),
    [`a${winner}`, `b${winner}`],
    'and the others leave nothing',
  );

  const title = 'NUL \0, half a pair \ud83d, \\u0000, \'"$1 図';
  await append(apps(second, title, 'odd'));
  const lost = await follower.sync();
  t.equal(lost.get('app', 'odd').body.title, title, 'any text comes back unchanged');

  // As after a restore: the newest revision is gone, and another takes its numbers.
  await database.query('delete from promptc_changes where revision = $1', [lost.revision]);
  await append(apps(second, 'New', 'other'));
  t.equal(await append(apps(lost, 'Late', 'odd')), false, 'a write that follows the lost revision is refused');
  const restored = await follower.sync();
  t.strictSame(
    [restored.revision, restored.get('app', 'odd'), restored.get('app', 'other').body.title],
    [lost.revision, undefined, 'New'],
    'a follower tells the two histories apart',
  );

  const replacement = seed(true);
  t.equal(await log.replace(lost.head, replacement.changes), false, 'replacing needs the newest head');
  t.equal(await log.replace(restored.head, replacement.changes), true);
  t.equal((await follower.sync()).origin, replacement.after.origin);

  await database.query("insert into promptc_migrations values ('999-later.sql')");
  await t.rejects(migrate(database), {
    message: 'it was written by a newer promptc (migration 999-later.sql). Upgrade this one.',
  });
}

t.test('on the embedded store', async (t) => behaves(t, await openEmbedded(t.testdir())));
t.test('on Postgres', needsServers, async (t) => behaves(t, openPostgres((await postgres(t)).url)));

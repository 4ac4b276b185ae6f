import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import { join } from 'node:path';
import t from 'tap';
import { FreshnessCheck } from '#dist/harness/freshness.js';
import { startService } from '#dist/harness/service.js';
import { openEmbedded } from '#dist/src/store/embedded.js';
import { fleet } from '../faults/support.js';

t.test('the write-ahead log', async (t) => {
  const folder = t.testdir();
  const wal = join(folder, 'db', 'pg_wal');
  const database = await openEmbedded(folder);
  t.teardown(() => database.close());
  await database.query('create table notes (text text)');

  await t.test('is on the disk, with the row in it, before a commit returns', async (t) => {
    const note = randomBytes(16).toString('hex');
    const { fsyncSync } = fs;
    let flushed = false;
    t.capture(fs, 'fsyncSync', (descriptor) => {
      const { ino } = fs.fstatSync(descriptor);
      const name = fs.readdirSync(wal).find((each) => fs.statSync(join(wal, each)).ino === ino);
      // A page header may fall in the middle of the row.
      const holds = (part) => fs.readFileSync(join(wal, name)).includes(part);
      flushed ||= name !== undefined && (holds(note.slice(0, 16)) || holds(note.slice(16)));
      fsyncSync(descriptor);
    });
    await database.query('insert into notes values ($1)', [note]);
    t.ok(flushed);
  });

  await t.test('stops growing', async (t) => {
    for (let megabytes = 0; megabytes < 40; megabytes++) {
      await database.query('insert into notes values ($1)', [randomBytes(768 * 1024).toString('base64')]);
    }
    const bytes = fs.readdirSync(wal).reduce((sum, name) => sum + fs.statSync(join(wal, name)).size, 0);
    t.ok(bytes < 20 * 2 ** 20, `${bytes} bytes after 40 MiB of rows`);
  });
});

t.test('a data folder', async (t) => {
  const folder = t.testdir({ db: { PG_VERSION: 'half written' }, 'db.unfinished': '' });
  const env = { PROMPTC_DATA_DIR: folder };
  const service = await fleet(t, 1, { env });
  t.equal(
    (await service.replica(0).ok('GET', '/v1/tags')).items.length,
    4,
    'gets over a first start that was cut short',
  );

  await t.rejects(
    startService({ env }),
    { message: `promptc: The data folder ${folder} cannot be used: it is in use by another promptc process.` },
    'refuses a second process',
  );

  const check = await FreshnessCheck.start(service);
  for (let crashes = 0; crashes < 3; crashes++) {
    await check.progress(10);
    await service.replace(0, 'SIGKILL');
  }
  await check.progress();
  await check.stop();
  t.strictSame(check.violations, [], 'loses no write to kill -9, and leaves no lock in the way');
});

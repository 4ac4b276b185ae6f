import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import { join } from 'node:path';
import t from 'tap';
import { BIN, NODE } from '../../harness/command.ts';
import { FreshnessCheck } from '../../harness/freshness.ts';
import { startService } from '../../harness/service.ts';
import { openCluster } from '../../src/store/cluster.ts';
import { fleet, needsLinux } from '../faults/support.js';
import { service } from '../support/servers.js';

t.test('the write-ahead log', async (t) => {
  const folder = t.testdir();
  const wal = join(folder, 'db', 'pg_wal');
  const database = await openCluster(folder, (cause) => t.error(cause));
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
  await database.close();
});

t.test('a data folder', async (t) => {
  const folder = t.testdir({ db: { PG_VERSION: 'half written' }, 'db.unfinished': '' });
  const env = { PROMPTC_DATA_DIR: folder };
  const single = await fleet(t, 1, { env });
  t.equal(
    (await single.replica(0).ok('GET', '/v1/tags')).items.length,
    4,
    'gets over a first start that was cut short',
  );

  await t.rejects(
    startService({ env }),
    { message: `promptc: The data folder ${folder} cannot be used: it is in use by another promptc process.` },
    'refuses a second process',
  );

  const check = await FreshnessCheck.start(single);
  for (let crashes = 0; crashes < 3; crashes++) {
    await check.progress(10);
    await single.replace(0, 'SIGKILL');
  }
  await check.progress();
  await check.stop();
  t.strictSame(check.violations, [], 'loses no write to kill -9, and leaves no lock in the way');
});

t.test('a disk that fills', needsLinux, async (t) => {
  const scratch = t.testdir();
  const env = { PROMPTC_DATA_DIR: join(scratch, 'data'), FULL_DISK: join(scratch, 'full') };
  const command = [...NODE, '--import', new URL('full-disk.js', import.meta.url).href, BIN, 'serve'];
  const replica = await service(t, { env, command });
  const write = (name) => replica.call('PUT', `/v1/apps/${name}`, { title: randomBytes(100_000).toString('base64') });

  fs.writeFileSync(env.FULL_DISK, '/base/');
  t.match(await write('first'), { status: 503, body: { detail: /disk is full/ } }, 'under the table, fails a write');
  fs.rmSync(env.FULL_DISK);
  t.equal((await write('second')).status, 201, 'until there is room');

  fs.writeFileSync(env.FULL_DISK, '/pg_wal/');
  t.equal((await write('third')).status, 503);
  t.equal(await replica.child.exited, 1, 'under the log, ends the process');
  t.match(
    replica.child.output,
    /^promptc: The data folder .* can no longer be used: .*No space left on device.*again\.$/m,
  );
  const { items } = await (await service(t, { env })).ok('GET', '/v1/apps');
  t.match(items, { length: 1, 0: { chatAppId: 'second' } }, 'which starts again with all that it acknowledged');
});

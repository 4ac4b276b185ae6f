// The part of the build that is not TypeScript: the migrations, and the embedded store's blank cluster.
import fs from 'node:fs';
import { PGlite } from '@electric-sql/pglite';
import { BLANK_CLUSTER } from '../src/store/cluster.js';

fs.cpSync('src/store/migrations', 'dist/src/store/migrations', { recursive: true });
fs.chmodSync('dist/cli/main.js', 0o755);

const madeAt = fs.statSync(BLANK_CLUSTER, { throwIfNoEntry: false })?.mtimeMs ?? 0;
if (madeAt < fs.statSync(new URL(import.meta.resolve('@electric-sql/pglite'))).ctimeMs) {
  // One write-ahead log file is unpacked at first start, so a small one makes that quick.
  const db = await PGlite.create({ initDbStartParams: ['--wal-segsize=1'] });
  // The template databases are two thirds of the files that the first start must write and flush.
  for (const name of ['template0', 'template1']) {
    await db.exec(`alter database ${name} is_template false`);
    await db.exec(`drop database ${name}`);
  }
  await db.exec('checkpoint');
  fs.writeFileSync(BLANK_CLUSTER, Buffer.from(await (await db.dumpDataDir('gzip')).arrayBuffer()));
  await db.close();
}

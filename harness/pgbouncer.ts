import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { notAsRoot, type Postgres } from './postgres.js';
import { Child, findProgram, freePort } from './process.js';

/** Undefined if PgBouncer is not installed. */
export const pgbouncerProgram = findProgram('pgbouncer', ['/usr/sbin']);

/** In transaction mode, with so few server connections that clients must share them. */
export async function startPgBouncer(postgres: Postgres): Promise<{ url: string; remove(): Promise<void> }> {
  if (!pgbouncerProgram) throw new Error('PgBouncer is not installed.');
  const folder = fs.mkdtempSync(join(tmpdir(), 'promptc-pgbouncer-'));
  if (notAsRoot) fs.chownSync(folder, notAsRoot.uid, notAsRoot.gid);
  const port = await freePort();
  const settings = [
    '[databases]',
    `postgres = host=127.0.0.1 port=${postgres.port} user=promptc`,
    '[pgbouncer]',
    'listen_addr = 127.0.0.1',
    `listen_port = ${port}`,
    'unix_socket_dir =',
    'auth_type = any',
    'pool_mode = transaction',
    'default_pool_size = 2',
    // Whatever relies on a session's state then fails every time, not just now and then.
    'server_reset_query_always = 1',
  ];
  fs.writeFileSync(join(folder, 'pgbouncer.ini'), `${settings.join('\n')}\n`);
  const child = new Child(pgbouncerProgram, ['pgbouncer.ini'], { ...notAsRoot, cwd: folder });
  await child.waitUntil(() => child.output.includes('process up'));
  return {
    url: `postgres://promptc@127.0.0.1:${port}/postgres`,
    async remove() {
      await child.stop('SIGKILL');
      fs.rmSync(folder, { recursive: true, force: true });
    },
  };
}

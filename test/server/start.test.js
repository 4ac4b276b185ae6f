import { exec } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { promisify } from 'node:util';
import t from 'tap';
import { ADMIN_KEY } from '../../harness/client.ts';
import { PROMPTC } from '../../harness/command.ts';
import { Child, findProgram, freePort } from '../../harness/process.ts';
import { needs, service } from '../support/servers.js';

const command = [...PROMPTC, 'serve', '--demo'];

t.test('a start that fails prints one line, with no secret', async (t) => {
  const folder = t.testdir({ file: '', edited: { 'admin.key': 'secret' } });
  const taken = createServer().listen(0, '127.0.0.1');
  await once(taken, 'listening');
  t.teardown(() => taken.close());
  const [takenPort, closedPort] = [taken.address().port, await freePort()];
  const badUrl = 'the URL is not valid. In a password, write # as %23, / as %2F and ? as %3F.';

  const cases = [
    [{ PORT: 'http' }, 'PORT must be a whole number from 0 to 65535.'],
    [{ PORT: `${takenPort}` }, `Port ${takenPort} on 127.0.0.1 is in use. Stop what holds it, or set PORT to another.`],
    ...[
      `postgres://user:secret@127.0.0.1:${closedPort},127.0.0.2:${closedPort}/db?target_session_attrs=read-write`,
      `postgres://user:secret@/db?host=127.0.0.1,127.0.0.2&port=${closedPort}`,
    ].map((DATABASE_URL) => [
      { DATABASE_URL },
      'The database at DATABASE_URL cannot be used: it lists several hosts. Give one address that leads to the primary, such as a DNS name or a proxy.',
    ]),
    [
      { DATABASE_URL: `postgres://user:secret@127.0.0.1:${closedPort}/db?sslmode=on` },
      'The database at DATABASE_URL cannot be used: its sslmode must be one of disable, allow, prefer, require, no-verify, verify-ca, verify-full.',
    ],
    [
      { DATABASE_URL: `postgres://user:sec#ret@127.0.0.1:${closedPort}/db` },
      `The database at DATABASE_URL cannot be used: ${badUrl}`,
    ],
    [{ REDIS_URL: `redis://:sec/ret@127.0.0.1:${closedPort}` }, `The cache at REDIS_URL cannot be used: ${badUrl}`],
    [
      { PROMPTC_DATA_DIR: join(folder, 'file') },
      `The data folder ${join(folder, 'file')} cannot be used: EEXIST: file already exists, mkdir '${join(folder, 'file')}'`,
    ],
    [
      { PROMPTC_DATA_DIR: join(folder, 'edited'), PROMPTC_ADMIN_KEY: '' },
      `The key in ${join(folder, 'edited', 'admin.key')} must have 16 characters or more. Delete the file to get a new key.`,
    ],
  ];
  for (const [settings, message] of cases) {
    const env = { PORT: '0', PROMPTC_ADMIN_KEY: ADMIN_KEY, PROMPTC_DATA_DIR: join(folder, 'data'), ...settings };
    const child = new Child(command[0], command.slice(1), { env });
    t.strictSame([await child.exited, child.output], [1, `promptc: ${message}\n`]);
  }
});

t.test('with no settings', needs('curl', findProgram('curl')), async (t) => {
  const folder = join(t.testdir(), `it's my "$HOME"`);
  const options = { command, env: { PROMPTC_ADMIN_KEY: '', PROMPTC_DATA_DIR: folder } };
  const first = await service(t, options);
  const keyFile = join(folder, 'admin.key');
  const key = fs.readFileSync(keyFile, 'utf8').trim();
  t.equal(fs.statSync(keyFile).mode & 0o777, 0o600, 'only its owner can read the key');
  t.equal(fs.statSync(folder).mode & 0o777, 0o700);
  t.equal(fs.readFileSync(join(folder, '.gitignore'), 'utf8'), '*\n', 'and git does not pick it up');

  await first.child.waitUntil(() => /curl .*\n/.test(first.child.output));
  const { stdout } = await promisify(exec)(/curl .*/.exec(first.child.output)[0], { env: { PATH: process.env.PATH } });
  t.match(
    stdout,
    /^You are a helpful assistant\.\n.*<tag-instructions type="chart">/s,
    'the curl line works as pasted',
  );
  await first.child.stop();
  t.notMatch(first.child.output, key);

  fs.writeFileSync(keyFile, `\ufeff${key}\r\n`);
  const second = await service(t, options);
  const me = await second.ok('GET', '/v1/me', undefined, { authorization: `Bearer ${key}` });
  t.equal(me.role, 'admin', 'the key outlasts a restart, and an editor');
});

// Postgres as people really set it up.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { pino } from 'pino';
import t from 'tap';
import { notAsRoot } from '../../harness/postgres.ts';
import { findProgram, freePort, until } from '../../harness/process.ts';
import { openPostgres } from '../../src/store/postgres.ts';
import { prepareDatabase } from '../../src/store/prepare.ts';
import { needs, needsServers, postgres, proxy, service } from '../support/servers.js';

const silent = pino({ level: 'silent' });
const open = (t, url) => {
  const database = openPostgres(url);
  t.teardown(() => database.close());
  return database;
};

t.test('a replica', needsServers, async (t) => {
  const server = await postgres(t);
  const start = (t, DATABASE_URL) => service(t, { env: { DATABASE_URL } });
  const create = async (name, options = '') => {
    await server.sql(`create database ${name} ${options}`);
    return server.url.replace(/postgres$/, name);
  };
  const works = async (t, replica) => {
    const { meta } = await replica.ok('PUT', '/v1/prompts/main', { prompt: `図 ${t.name}` });
    const [stored] = (await replica.ok('GET', '/v1/prompts/main/versions')).items;
    t.strictSame([stored.prompt, stored.meta], [`図 ${t.name}`, meta]);
  };

  await t.test('needs no right to create tables once they are there', async (t) => {
    const url = await create('limited');
    await server.sql('create role app login; revoke create on schema public from public', url);
    const asApp = url.replace('promptc@', 'app@');
    await t.rejects(start(t, asApp), { message: /may not run the migration 001-changes\.sql \(permission denied/ });
    await prepareDatabase(open(t, url), silent);
    await server.sql('grant select, insert on promptc_changes, promptc_migrations to app', url);
    const replica = await start(t, asApp);
    await works(t, replica);
    await server.sql('revoke insert on promptc_changes from app', url);
    t.match((await replica.call('PUT', '/v1/apps/a', {})).body.detail, /role lacks a privilege/);
  });

  for (const [name, isolation] of [
    ['repeatable', 'repeatable read'],
    ['serial', 'serializable'],
  ]) {
    await t.test(`starts beside others under ${isolation}, another DateStyle and time zone`, async (t) => {
      const url = await create(name);
      for (const setting of [
        `default_transaction_isolation = '${isolation}'`,
        "datestyle = 'German, DMY'",
        "timezone = 'Asia/Kathmandu'",
      ]) {
        await server.sql(`alter database ${name} set ${setting}`);
      }
      await Promise.all([1, 2, 3, 4].map(() => prepareDatabase(open(t, url), silent)));
      await works(t, await start(t, url));
    });
  }

  await t.test('refuses an encoding that cannot hold all text', async (t) => {
    await t.rejects(start(t, await create('latin', "encoding 'LATIN1' template template0")), {
      message: "its encoding is LATIN1, which cannot hold all text. Use a database made with ENCODING 'UTF8'.",
    });
    await works(t, await start(t, await create('bytes', "encoding 'SQL_ASCII' template template0")));
  });

  await t.test('names a full disk', async (t) => {
    const url = await create('no_room');
    const replica = await start(t, url);
    const body = "begin raise disk_full using message = 'could not extend file'; end";
    await server.sql(
      `create function fail() returns trigger language plpgsql as $$${body}$$;
      create trigger fail before insert on promptc_changes execute function fail()`,
      url,
    );
    t.match(await replica.call('PUT', '/v1/apps/a', {}), { status: 503, body: { detail: /disk is full/ } });
  });

  await t.test('takes a connection that is slow to open', async (t) => {
    const slow = await proxy(t, { port: server.port, connectMs: 2400 });
    const replica = await start(t, server.url.replace(server.port, slow.port));
    await works(t, replica);
    t.notMatch(replica.child.output, 'stale');
  });

  await t.test('waits for Postgres to come up, but not for ever', async (t) => {
    await server.child.stop('SIGINT');
    const lines = [];
    const preparing = prepareDatabase(open(t, server.url), pino({}, { write: (line) => lines.push(line) }));
    await until('Never waited.', () => lines.join().includes('waiting for Postgres'));
    await server.start();
    await t.resolves(preparing);
    const nowhere = open(t, server.url.replace(server.port, await freePort()));
    await t.rejects(prepareDatabase(nowhere, silent, 300), { code: 'ECONNREFUSED' });
  });

  await t.test('reads sslmode as libpq does', needs('OpenSSL', findProgram('openssl')), async (t) => {
    const certificate = join(server.folder, 'server.crt');
    const modes = ['disable', 'allow', 'prefer', 'require', 'verify-ca', 'verify-full'];
    const transports = (more = '') =>
      Promise.all(
        modes.map(async (mode) => {
          const sql = 'select ssl from pg_stat_ssl where pid = pg_backend_pid()';
          const rows = await open(t, `${server.url}?sslmode=${mode}${more}`)
            .query(sql)
            .catch(() => undefined);
          return rows ? (rows[0].ssl ? 'tls' : 'plain') : 'refused';
        }),
      );
    const restart = () => server.child.stop('SIGINT').then(() => server.start());
    t.strictSame(await transports(), ['plain', 'plain', 'plain', 'refused', 'refused', 'refused'], 'without TLS');

    const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=another-name -keyout server.key -out server.crt';
    execFileSync('openssl', request.split(' '), { ...notAsRoot, cwd: server.folder, stdio: 'ignore' });
    await server.sql('alter system set ssl = on');
    await restart();
    t.strictSame(await transports(), ['plain', 'plain', 'tls', 'tls', 'refused', 'refused'], 'self-signed');

    fs.writeFileSync(join(server.folder, 'pg_hba.conf'), 'hostssl all all 127.0.0.1/32 trust\n');
    await restart();
    t.strictSame(
      await transports(`&sslrootcert=${certificate}`),
      ['refused', 'tls', 'tls', 'tls', 'tls', 'refused'],
      'TLS only, with a known authority and another name',
    );
  });
});

import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import t from 'tap';
import { ADMIN_KEY } from '../../harness/client.ts';
import { until } from '../../harness/process.ts';
import { LEASE } from '../../src/catalog/catalog.ts';
import { inProcess } from '../support/in-process.js';
import { needsServers, postgres, redis } from '../support/servers.js';
import { rawClient } from './support.js';

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');
const times = (count, make) => Promise.all(Array.from({ length: count }, (_, index) => make(index)));
const statusesOf = (replies) => new Set(replies.map(({ statusCode }) => statusCode));

// The service runs in this process, so that its queries and its heap can be watched.
t.test('one replica', needsServers, async (t) => {
  const [postgresServer, redisServer] = await Promise.all([postgres(t), redis(t)]);
  const { app, catalog, database, listen } = await inProcess(t, {
    env: { DATABASE_URL: postgresServer.url, REDIS_URL: redisServer.url },
    demo: true,
    lease: LEASE,
    timeouts: { headersMs: 300, requestMs: 600, silenceMs: 60_000 },
    logLevel: 'silent',
  });
  const url = await listen();
  const queries = [];
  const query = database.query.bind(database);
  database.query = (sql, ...rest) => (queries.push(sql), query(sql, ...rest));
  await until('Redis is not connected.', () => catalog.blocks.shared.connected);

  const call = (method, url, payload, key = ADMIN_KEY) =>
    app.inject({ method, url, payload, headers: { authorization: `Bearer ${key}` } });
  const compile = (chatAppId, key) => call('POST', '/v1/compile', { chatAppId, prompt: 'Hello.' }, key);
  const redisReads = () =>
    redisServer.use(async (client) =>
      Number(/cmdstat_get:calls=(\d+)/.exec(await client.info('commandstats'))?.[1] ?? 0),
    );
  /** Polls go on by the clock, whatever callers do. */
  const queriesDuring = async (work) => {
    const startedAt = performance.now();
    queries.length = 0;
    await work();
    const polls = queries.filter((sql) => sql.startsWith('select stamp from')).length;
    const mostPolls = (performance.now() - startedAt) / 40 + 2;
    return { besidesPolls: queries.length - polls, extraPolls: polls > mostPolls };
  };
  const NONE = { besidesPolls: 0, extraPolls: false };

  await t.test('a hundred cold requests make one Redis read and no query', async (t) => {
    const cold = async () => t.strictSame(statusesOf(await times(100, () => compile('demo'))), new Set([200]));
    t.strictSame(await queriesDuring(cold), NONE);
    t.equal(await redisReads(), 1);
  });

  await t.test('unknown apps and wrong keys make no query, and leave nothing behind', async (t) => {
    const ROUNDS = 50;
    const seen = new Set();
    const heapAfterFlood = async (name) => {
      for (let round = 0; round < ROUNDS; round++) {
        const unique = (n) => `${name}-${round}-${n}-`.padEnd(128, 'x');
        const replies = await times(50, (n) => Promise.all([compile(unique(n)), compile('demo', unique(n))]));
        for (const reply of replies.flat()) seen.add(reply.json().code);
        await new Promise(setImmediate);
      }
      collectGarbage();
      return process.memoryUsage().heapUsed;
    };
    const heaps = [];
    const floods = async () => {
      for (let flood = 0; flood < 6; flood++) heaps.push(await heapAfterFlood(flood));
    };
    t.strictSame(await queriesDuring(floods), NONE);
    // Compiled code comes and goes by as much, but only a leak shows in every flood.
    const growth = Math.min(...heaps.slice(1).map((heap, index) => heap - heaps[index]));
    t.strictSame(seen, new Set(['unknown_app', 'unauthorized']));
    t.ok(growth < ROUNDS * 100 * 100, `the heap grew by ${growth} bytes: less than it takes to keep the names`);
    t.equal(await redisReads(), 1);
  });

  await t.test('slow clients time out', async (t) => {
    const head = `POST /v1/compile HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer ${ADMIN_KEY}\r\n`;
    const starts = {
      silent: '',
      headers: head,
      body: `${head}Content-Type: application/json\r\nContent-Length: 9\r\n\r\n{`,
    };
    for (const [name, text] of Object.entries(starts)) {
      t.match(await (await rawClient(url, text)).closed, /^HTTP\/1.1 408 .*"code":"request_timeout"/s, name);
    }
  });

  await t.test('past a full queue, writes get 503 while compiles go on', async (t) => {
    let release;
    const visit = { signal: new AbortController().signal, hold() {} };
    const held = new Promise((resolve) => (release = resolve));
    const blocker = catalog.documents.write('site', 'site', { by: 'admin', role: 'admin', visit }, () => held);
    const early = [];
    const writes = times(520, () => call('PUT', '/v1/site', {}).then((reply) => (early.push(reply), reply)));
    await until('No write was refused.', () => early.length >= 8);
    t.strictSame(statusesOf(early), new Set([503]));
    t.equal(early[0].headers['retry-after'], '1');
    t.equal(early[0].json().detail, 'Too many writes are waiting. Try again in a moment.');
    t.equal((await compile('demo')).statusCode, 200);
    release({});
    await blocker;
    t.ok(statusesOf(await writes).has(200), 'the queue drains');
    t.equal((await call('PUT', '/v1/apps/later', {})).statusCode, 201);
  });
});

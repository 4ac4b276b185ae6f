// One replica with a 512 MB heap meets the most that the limits allow, and is still there after each.
import { once } from 'node:events';
import { connect } from 'node:net';
import t from 'tap';
import { ADMIN_KEY } from '../../harness/client.ts';
import { BIN, NODE } from '../../harness/command.ts';
import { HEAVY_REQUESTS } from '../../harness/heavy-requests.ts';
import { until } from '../../harness/process.ts';
import { LIMITS } from '../../schemas/limits.ts';
import { bearer } from '../support/api.js';
import { needsServers, postgres, service } from '../support/servers.js';

const MIB = 2 ** 20;
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const megabyte = (start) => `${start} ${'Some words.\n'.repeat(80_000)}`;
const withImage = (bytes) =>
  Buffer.from(JSON.stringify({ prompt: '', messages: [{ role: 'user', content: 'A'.repeat(bytes) }] }));
const head = (framing, route = 'POST /v1/compile') =>
  `${route} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer ${ADMIN_KEY}\r\n` +
  `Content-Type: application/json\r\n${framing}\r\n\r\n`;

t.test('with a heap of 512 MB', needsServers, async (t) => {
  const env = { DATABASE_URL: (await postgres(t)).url };
  const command = [...NODE, '--max-old-space-size=512', BIN, 'serve'];
  const { url, call, ok } = await service(t, { env, command });
  const statusOf = async (body) => (await call('POST', '/v1/compile', body)).status;
  const fifteen = withImage(15 * MIB);
  const untilFree = () => until('The memory was not given back.', async () => (await statusOf(fifteen)) === 200);
  /** A client that sends this, and reads only when it is asked to. */
  const open = (t, ...parts) => {
    const socket = connect(Number(new URL(url).port), '127.0.0.1').on('error', () => {});
    t.teardown(() => socket.destroy());
    for (const part of parts) socket.write(part);
    return socket;
  };
  const statusOn = (socket) => once(socket, 'readable').then(() => socket.read(12).toString().slice(9));

  await t.test('the heaviest bodies get an answer', async (t) => {
    for (const { name, method, path, body } of HEAVY_REQUESTS.filter(({ name }) => /million|15 /.test(name))) {
      const answer = await call(method, path, body(0));
      t.ok(answer.status < 500, `${name}: ${answer.status} ${answer.body.detail ?? ''}`);
    }
  });

  await t.test("the tools of a stored prompt's many phases are not all kept", async (t) => {
    const tools = [{ name: 'long', description: 'Some words. '.repeat(8000), parameters: { type: 'object' } }];
    const phases = times(1000, (step) => ({ name: `p${step}`, when: { step }, toolsEnabled: ['long'] }));
    await ok('PUT', '/v1/prompts/phased', { prompt: 'Hi.', model: 'gpt-5', tools, phases });
    const statuses = new Set();
    for (const format of ['openai', 'openai', 'responses', 'anthropic', 'bedrock', 'gemini']) {
      for (const { when } of phases)
        statuses.add(await statusOf({ promptRef: { name: 'phased' }, state: when, format }));
    }
    t.strictSame(statuses, new Set([200]));
    await ok('DELETE', '/v1/prompts/phased');
  });

  await t.test('25 compiles of 16 MB at once are answered or told to wait', async (t) => {
    const sockets = times(25, () => open(t, head(`Content-Length: ${fifteen.length}`), fifteen));
    t.strictSame(new Set(await Promise.all(sockets.map(statusOn))), new Set(['200', '503']));
  });
  await untilFree();

  await t.test('answers that nobody reads hold their share', async (t) => {
    const statuses = [];
    for (let count = 0; count < 40; count++) {
      statuses.push(await statusOn(open(t, head(`Content-Length: ${fifteen.length}`), fifteen)));
    }
    t.match(statuses.join(' '), /^(200 ){6,10}(503 ?)+$/);
    t.equal(await statusOf(withImage(100_000)), 200, 'and leave room for smaller requests');
  });
  await untilFree();

  await t.test('so do large answers to small requests, also when they queue on one connection', async (t) => {
    const state = { l: times(80, Number), a: 'Some words.\n'.repeat(50) };
    const body = JSON.stringify({ prompt: '{{#l}}{{#l}}{{a}}{{/l}}{{/l}}', state });
    const refusals = async () => Number(/code="unavailable"\} (\d+)/.exec(await ok('GET', '/metrics'))[1]);
    const earlier = await refusals();
    open(t, (head(`Content-Length: ${body.length}`) + body).repeat(60));
    await until('Never refused.', async () => (await refusals()) > earlier);
  });
  await untilFree();

  await t.test('an upload holds only what it has sent, whether or not it declares its length', async (t) => {
    times(40, () => open(t, head(`Content-Length: ${16 * MIB}`), '{'));
    await ok('GET', '/healthz');
    t.equal(await statusOf(fifteen), 200);

    const chunk = [`${fifteen.length.toString(16)}\r\n`, fifteen, '\r\n'];
    const unread = open(t, head('Transfer-Encoding: chunked', 'GET /v1/site'), ...chunk, '0\r\n\r\n');
    unread.write(head('Connection: close', 'GET /healthz'));
    await once(unread.resume(), 'end');
    t.pass('a body that nothing reads is let go');

    for (let count = 0; count < 9; count++) {
      await new Promise((sent) => open(t, head('Transfer-Encoding: chunked'), ...chunk).write('', sent));
    }
    await until('Never refused.', async () => (await statusOf(fifteen)) === 503);
  });
  await untilFree();

  await t.test('revisions that each rewrite 15 MB replay, one by one and at once', async (t) => {
    const revisions = [];
    const exports = [];
    for (let round = 0; round < 20; round++) {
      const prompts = times(15, (index) => ({ name: `long${index}`, prompt: megabyte(`語${round}`) }));
      prompts.push({ name: 'round', prompt: `${round}` });
      revisions.push((await ok('POST', '/v1/config/apply', { prompts })).revision);
      // Clients that stall meanwhile must not each keep the configuration that they came to.
      open(t, head('Content-Length: 100'), '{');
      if (round % 5 === 0) exports.push(await fetch(`${url}/v1/config`, { headers: bearer(ADMIN_KEY) }));
    }
    for (const [index, answer] of exports.entries()) {
      const starts = (await answer.json()).prompts.map(({ prompt }) => /\d+/.exec(prompt)[0]);
      t.strictSame(new Set(starts), new Set([`${index * 5}`]), 'a slow export is of one revision');
    }
    const replay = async (revision) =>
      (await ok('POST', '/v1/compile', { promptRef: { name: 'round' }, revision })).prompt;
    const inTurn = [];
    for (const revision of revisions) inTurn.push(await replay(revision));
    t.strictSame(inTurn, times(20, String));
    t.strictSame(await Promise.all(revisions.map(replay)), inTurn);
  });

  await t.test('a page ends at its size, and the next goes on', async (t) => {
    for (const [path, count] of [
      ['/v1/prompts/long0/versions?', 21],
      ['/v1/prompts?q=long&', 15],
    ]) {
      const pages = [await ok('GET', path)];
      while (pages.at(-1).nextCursor) pages.push(await ok('GET', `${path}cursor=${pages.at(-1).nextCursor}`));
      t.equal(new Set(pages.flatMap(({ items }) => items.map(({ name, meta }) => name + meta.version))).size, count);
      t.ok(pages.every((page) => JSON.stringify(page).length < LIMITS.pageBytes + LIMITS.textLength * 1.1));
    }
  });

  await t.test('a history larger than the heap is exported', async (t) => {
    const answer = await fetch(`${url}/v1/config?history=true`, { headers: bearer(ADMIN_KEY) });
    let [bytes, last] = [0];
    for await (last of answer.body) bytes += last.length;
    // Each character of these texts takes two bytes in memory.
    t.ok(bytes * 2 > 600 * MIB, `${bytes} bytes`);
    t.match(Buffer.from(last).toString(), /\]\}$/);
  });

  await t.test('a configuration that would not fit is refused', async (t) => {
    const defaults = { list: times(330_000, () => ({})) };
    let answer;
    for (let count = 0; count < 20 && !(answer?.status >= 400); count++) {
      answer = await call('PUT', `/v1/prompts/wide${count}`, { prompt: '', defaults });
    }
    t.match(answer.body, { code: 'limit_exceeded', detail: /^The configuration would take \d+ MiB of memory/ });
    await ok('DELETE', '/v1/prompts/wide0');
  });
});

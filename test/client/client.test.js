import { execFile } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import t from 'tap';
import { ADMIN_KEY } from '../../harness/client.ts';
import { PLAIN_NODE } from '../../harness/command.ts';
import { createClient, Problem } from '../../src/client/index.ts';
import { enabling } from '../support/api.js';
import { inProcess } from '../support/in-process.js';
import { behindGateway, eventually, outcomeOf } from './support.js';

const { ok, url, key, gateway, turn, open, cutOff } = await behindGateway(t);
await ok('PUT', '/v1/apps/shop', { features: enabling('builtin/chart') });
await ok('PUT', '/v1/prompts/main', { prompt: 'One, {{name}}.' });
await ok('PUT', '/v1/prompts/main/labels/production', { version: 1 });
await ok('PUT', '/v1/prompts/main', { prompt: 'Two, {{name}}.' });
const request = { chatAppId: 'shop', promptRef: { name: 'main', label: 'production' }, state: { name: 'Kim' } };
t.beforeEach(() => turn('up'));

const warnings = [];
process.removeAllListeners('warning').on('warning', ({ message }) => warnings.push(message));
const newWarnings = () => sleep(0).then(() => warnings.splice(0));

t.test('it gives what the service gives, also while that is out of reach', async (t) => {
  const client = open(t, { url: `${url}/base/`, key: ` ${key}\n` });
  const calls = [
    ['compile', request],
    ['lint', request],
    ['verify', { ...request, reply: '<answer><chart>{}</chart></answer>' }],
    ['compile', { ...request, state: {} }],
    ['compile', { ...request, stat: {} }],
  ];
  const outcomes = () => Promise.all(calls.map(([name, body]) => outcomeOf(client[name](body))));
  const fresh = await outcomes();
  t.strictSame(fresh[0], await ok('POST', '/v1/compile', request));
  t.match(fresh.slice(3), [
    { refused: { status: 422, code: 'missing_variable', line: 1, column: 6 } },
    { refused: { status: 400, field: ['stat'] } },
  ]);
  await t.rejects(client.compile({ ...request, state: {} }), Problem);

  await cutOff(client);
  for (const mode of ['down', 502, 404, 200]) {
    turn(mode);
    const stale = fresh.map((outcome) => (outcome.refused ? outcome : { ...outcome, stale: true }));
    t.strictSame(await outcomes(), stale, `${mode}`);
  }
  turn('up');
  t.strictSame(await outcomes(), fresh, 'and asks it again at once');
});

t.test('while the service is silent, one call at a time waits for it', async (t) => {
  const client = open(t, { timeoutMs: 700 });
  await cutOff(client);
  turn('silent');
  t.match(await client.compile(request), { stale: true });
  gateway.seen.length = 0;
  const answers = await Promise.all([1, 2, 3].map(() => client.compile(request)));
  t.match(answers, [{ stale: true }, { stale: true }, { stale: true }]);
  t.equal(gateway.seen.filter((path) => path === '/v1/compile').length, 1);
});

t.test('without a copy that it may use, it says why it has no answer', async (t) => {
  const client = open(t);
  await cutOff(client);
  await t.rejects(client.compile({ ...request, revision: 1 }), { code: 'unavailable', message: /needs history/ });
  await client.close();
  const aged = open(t, { maxStaleMs: 1500 });
  await cutOff(aged);
  await sleep(1500);
  await t.rejects(aged.compile(request), { code: 'unavailable', message: /^Cannot reach .* older than maxStaleMs/ });
  for (const local of [false, true])
    await t.rejects(open(t, { local }).compile(request), {
      code: 'unavailable',
      message: /^Cannot reach .* has no copy/,
    });

  turn('up');
  const strict = open(t, { maxStaleMs: 0 });
  await strict.compile(request);
  turn('down');
  await t.rejects(strict.compile(request), { code: 'unavailable' });
});

t.test('a local client sends no request, and follows each change', async (t) => {
  const client = open(t, { local: true });
  gateway.seen.length = 0;
  t.strictSame(await client.compile(request), await ok('POST', '/v1/compile', request));
  await ok('PUT', '/v1/prompts/main/labels/production', { version: 2 });
  await eventually(async () => (await client.compile(request)).prompt.startsWith('Two'));
  t.strictSame(new Set(gateway.seen), new Set(['/v1/feed']));

  turn('up');
  for (let round = 0; round < 20; round++, await sleep(5))
    t.notOk((await client.compile(request)).stale, 'a long poll that is cut is no outage');
  turn('down');
  await eventually(async () => (await client.compile(request)).stale);
  await ok('PUT', '/v1/prompts/main/labels/production', { version: 1 });
  turn('up');
  await eventually(async () => !(await client.compile(request)).stale);
  t.match((await client.compile(request)).prompt, /^One/);

  const replay = { ...request, revision: 5 };
  t.strictSame(await open(t, { local: true, key: ADMIN_KEY }).compile(replay), await ok('POST', '/v1/compile', replay));
});

t.test('a loop of local calls lets a change in', async (t) => {
  await ok('PUT', '/v1/prompts/batch', { prompt: 'Old.' });
  const client = open(t, { local: true, timeoutMs: 3_600_000 });
  const promptNow = async () => (await client.compile({ promptRef: { name: 'batch' } })).prompt;
  let prompt = await promptNow();
  const written = ok('PUT', '/v1/prompts/batch', { prompt: 'New.' });
  for (const end = Date.now() + 30_000; prompt === 'Old.' && Date.now() < end;) prompt = await promptNow();
  t.equal(prompt, 'New.');
  await written;
});

t.test('long polls that are refused are not sent in a rush', async (t) => {
  const refusedAt = [];
  turn((path) => (/waitMs=[1-9]/.test(path) ? (refusedAt.push(Date.now()), 503) : 'up'));
  const startedAt = Date.now();
  open(t);
  await eventually(() => refusedAt.length >= 3);
  t.ok(refusedAt[2] - startedAt >= 900);
});

t.test('a feed that fails while calls succeed is reported', async (t) => {
  turn((path) => (path.includes('/feed') ? 404 : 'up'));
  await newWarnings();
  const client = open(t);
  await eventually(async () => (await client.compile(request)) && warnings.length > 0);
  t.match(await newWarnings(), [/^The configuration cannot be followed: .* answered 404/]);
});

t.test('a large request has more time', async (t) => {
  turn('silent');
  const client = open(t, { timeoutMs: 1, maxStaleMs: 0 });
  await t.rejects(client.compile({ prompt: 'x'.repeat(2 * 2 ** 20) }), /no answer in 501 ms/);
});

t.test('a local client notices a service that has gone silent', async (t) => {
  const client = open(t, { local: true, timeoutMs: 700, maxStaleMs: 4000 });
  await eventually(() => client.compile(request).catch(() => {}));
  turn('silent');
  let outcome;
  await eventually(async () => (outcome = await outcomeOf(client.compile(request))).stale ?? outcome.refused);
  t.ok(outcome.stale ?? /older than maxStaleMs/.test(outcome.refused.detail));
});

t.test('a revoked key ends the use of the copy, and of its file', async (t) => {
  for (const local of [false, true]) {
    turn('up');
    const issued = await ok('POST', '/v1/keys', { name: 'brief', role: 'compile' });
    const cacheFile = join(t.testdir(), 'copy');
    const client = open(t, { key: issued.key, local, cacheFile });
    await client.compile(request);
    await eventually(() => fs.existsSync(cacheFile));
    await ok('DELETE', `/v1/keys/${issued.id}`);
    await eventually(() => !fs.existsSync(cacheFile));
    turn('down');
    await t.rejects(client.compile(request), { code: 'unauthorized' });
  }
});

t.test('the cache file', async (t) => {
  const cacheFile = join(t.testdir({ 'notes.txt': 'Mine.' }), 'new/folder/copy');
  const first = open(t, { cacheFile });
  const pinned = { ...request, promptRef: { name: 'main', version: 1 } };
  const fresh = [await first.compile(request), await first.compile(pinned)];
  await cutOff(first);
  await first.close();
  t.equal(fs.statSync(cacheFile).mode & 0o777, 0o600);

  for (const local of [false, true]) {
    const client = open(t, { cacheFile, local });
    const answers = [await client.compile(request), await client.compile(pinned)];
    t.strictSame(
      answers,
      fresh.map((answer) => ({ ...answer, stale: true })),
      'outlasts a restart',
    );
    await client.close();
  }
  const impatient = open(t, { cacheFile, maxStaleMs: 1 });
  await t.rejects(impatient.compile(request), /older than maxStaleMs/, 'and so does its age');
  await impatient.close();

  const text = fs.readFileSync(cacheFile, 'utf8');
  for (const [more, content] of [
    [{ key: 'pc_other' }, text],
    [{ url: `${url}/base` }, text],
    [{}, text.slice(0, -10)],
    [{}, text.replace('One,', 'Won,')],
  ]) {
    fs.writeFileSync(cacheFile, content);
    const client = open(t, { cacheFile, ...more });
    await t.rejects(client.compile(request), /has no copy/);
    t.match(await newWarnings(), [/is not used: it is damaged, or was written with another URL or key/]);
    await client.close();
  }

  turn('up');
  const notes = join(t.testdirName, 'notes.txt');
  const client = open(t, { cacheFile: notes, local: true });
  await client.compile(request);
  await client.close();
  t.equal(fs.readFileSync(notes, 'utf8'), 'Mine.', 'some other file is left alone');
  t.match((await newWarnings()).at(-1), /cannot be written: it is some other file/);
});

t.test('a store with another history replaces the copy', async (t) => {
  const client = open(t, { local: true, key: ADMIN_KEY });
  await client.compile(request);
  const other = await inProcess(t);
  for (let version = 1; version < 40; version++) await other.ok('PUT', '/v1/prompts/other', { prompt: `${version}` });
  const { upstream } = gateway;
  t.teardown(() => (gateway.upstream = upstream));
  gateway.upstream = await other.listen();
  turn('up');
  await eventually(async () => (await outcomeOf(client.compile(request))).refused?.code === 'unknown_app');
  t.equal((await client.compile({ promptRef: { name: 'other' } })).prompt, '39');
});

t.test('no copy is taken from a newer release', async (t) => {
  const page = { ...(await ok('GET', '/v1/feed')), release: '10.0.0' };
  const newer = createServer((_request, response) => response.end(JSON.stringify(page)));
  await once(newer.listen(0, '127.0.0.1'), 'listening');
  t.teardown(() => newer.close());
  const client = open(t, { url: `http://127.0.0.1:${newer.address().port}`, local: true });
  await t.rejects(client.compile(request), {
    code: 'unavailable',
    message: /is promptc 10\.0\.0, .* Upgrade the client/,
  });
  t.match(await newWarnings(), [/cannot be followed/]);
});

t.test('what JSON lacks comes back as it went', async (t) => {
  const [bytes, link] = [new Uint8Array([0, 1, 2, 3]).subarray(1), new URL('https://example.com/a.png')];
  const content = [
    { type: 'text', text: link.href },
    { type: 'image', image: link },
    { type: 'file', mediaType: 'application/pdf', data: bytes },
    { type: 'file', mediaType: 'application/pdf', data: new ArrayBuffer(2), id: 2n ** 63n + 1n },
  ];
  for (const local of [false, true]) {
    const client = open(t, { local });
    const { request: sent } = await client.compile({
      prompt: '',
      format: 'ai-sdk',
      messages: [{ role: 'user', content }],
    });
    t.strictSame(sent.messages[0].content, content);
    t.equal(sent.messages[0].content[2].data, bytes);
    await t.rejects(client.compile({ prompt: '{{a}}', state: { a: NaN } }), /^state.a: JSON has no NaN/);
    const result = (value) => ({
      role: 'tool',
      content: [{ type: 'tool-result', toolCallId: 'a', toolName: 'b', output: { type: 'json', value } }],
    });
    const history = (value) => [
      { role: 'assistant', content: [{ type: 'tool-call', toolCallId: 'a', toolName: 'b', input: {} }] },
      result(value),
    ];
    const withNaN = await client.compile({ prompt: '', format: 'ai-sdk', messages: history([NaN, Infinity]) });
    t.strictSame(withNaN.request.messages, history([null, null]));
    await t.rejects(client.compile({ prompt: '', state: { a: 'x'.repeat(17_000_000) } }), { code: 'too_large' });
    await t.rejects(client.compile(), { code: 'invalid_request' });
  }
});

t.test('changing an answer does not change the next', async (t) => {
  await ok('PUT', '/v1/prompts/call', { prompt: 'P', model: 'gpt-4o', tools: [{ name: 'a', parameters: {} }] });
  const client = open(t, { local: true });
  const parameters = async () =>
    (await client.compile({ promptRef: { name: 'call' } })).request.tools[0].function.parameters;
  (await parameters()).changed = true;
  t.notOk((await parameters()).changed);
});

t.test('bad options are named', async (t) => {
  for (const [more, message] of [
    [{ url: 'localhost:3000' }, /^url: use the service's address/],
    [{ key: undefined }, /^key: required/],
    [{ key: 'a\nb' }, /^key: use a key/],
    [{ timeout: 5 }, /timeoutMs/],
  ]) {
    t.throws(() => createClient({ url, key, ...more }), { code: 'invalid_request', message });
  }
});

t.test('closing lets a call finish, and takes no more', async (t) => {
  const client = open(t);
  const [answer] = await Promise.all([client.compile(request), client.close()]);
  t.notOk(answer.stale);
  await t.rejects(client.compile(request), /is closed/);
});

t.test('a script ends by itself, and loads nothing of the server', async (t) => {
  const hooks = `import { writeSync } from 'node:fs';
    export const load = (url, context, next) => (writeSync(2, url + '\\n'), next(url, context));`;
  const script = `
    (await import('node:module')).register(${JSON.stringify(`data:text/javascript,${encodeURIComponent(hooks)}`)});
    const { createClient } = await import('promptc/client');
    for (const local of [false, true]) {
      const answer = await createClient({ ...${JSON.stringify({ url, key })}, local }).compile({ prompt: 'Hi' });
      console.log(answer.prompt);
    }`;
  const [node, ...flags] = PLAIN_NODE;
  const { stdout, stderr } = await promisify(execFile)(node, [...flags, '--input-type=module', '-e', script]);
  t.equal(stdout, 'Hi\nHi\n');
  t.match(stderr, 'node_modules/mustache/', 'the compiler was loaded');
  t.notMatch(stderr, /node_modules\/(?:@fastify|@electric-sql|fastify|pg|ioredis|pino|prom-client|commander|yaml)/);
});

import { readFileSync } from 'node:fs';
import t from 'tap';
import { ADMIN_KEY } from '../../harness/client.ts';
import { childrenOf, until } from '../../harness/process.ts';
import { Offload } from '../../src/remote/offload.ts';
import { logOf, needsLinux, rawClient } from '../faults/support.js';
import { api } from '../support/api.js';
import { service } from '../support/servers.js';

// Until a child has started its own program, a signal to it would stop its parent too.
const workersOf = (parent) =>
  childrenOf(parent).filter((pid) => readFileSync(`/proc/${pid}/cmdline`, 'utf8').includes('-worker.js'));

t.test('a worker', async (t) => {
  const offload = new Offload(new URL('offload-worker.js', import.meta.url));
  const call = (name, signal = new AbortController().signal, limitMs) =>
    offload.run((worker) => worker.call(name), signal, limitMs);
  const first = await call('id');
  t.equal(await call('id'), first, 'is kept between calls');

  const [running, waiting] = [new AbortController(), new AbortController()];
  const calls = [call('spin', running.signal), call('spin', waiting.signal)];
  waiting.abort(new Error('left the queue'));
  await t.rejects(calls[1], { message: 'left the queue' }, 'never gets work whose client has left');
  running.abort(new Error('left midway'));
  await t.rejects(calls[0], { message: 'left midway' }, 'and is ended if that client leaves midway');
  t.not(await call('id'), first);

  await t.rejects(call('spin', undefined, 100), { code: 'limit_exceeded', message: /more than 0.1 s of work/ });
  await t.rejects(call('abort'), { code: 'limit_exceeded', message: /more memory than this replica has/ });
  await t.rejects(call('exit'), { message: 'a worker ended with 3' }, 'any other end is no fault of the request');
  t.type(await call('id'), 'number');
});

t.test('a server drops the work of clients that hang up', async (t) => {
  const server = await service(t);
  const phases = Array.from({ length: 1000 }, (_, n) => ({ name: `${n}`, append: 'x', when: { a: { contains: 1 } } }));
  const body = JSON.stringify({ prompt: '', state: { a: Array(8000).fill(0.5) }, phases });
  const request =
    `POST /v1/compile HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer ${ADMIN_KEY}\r\n` +
    `Content-Type: application/json\r\nContent-Length: ${body.length}\r\n\r\n${body}`;
  const clients = await Promise.all(Array.from({ length: 20 }, () => rawClient(server.url, request)));
  await until('No answer.', () => clients.some(({ received }) => received !== ''));
  for (const { socket } of clients) socket.destroy();

  await server.ok('POST', '/v1/compile', body);
  const statuses = () => logOf(server).flatMap(({ operation, status }) => (operation === 'compile' ? status : []));
  await until('Not all were logged.', () => statuses().length === 21);
  t.ok(statuses().filter((status) => status === 408).length >= 10, statuses().join());
});

t.test('no write waits behind a dry run', needsLinux, async (t) => {
  const server = await service(t);
  const slowly = (name) => ({ name, prompt: `${name} ${'{{a}}'.repeat(200_000)}` });
  const order = [];
  const plan = server.ok('POST', '/v1/config/apply?dryRun=true', { prompts: ['a'].map(slowly) });
  const workers = () => workersOf(server.child.process.pid);
  await until('No worker started.', () => workers().length === 1);
  const [pid] = workers();
  process.kill(pid, 'SIGSTOP');
  void plan.then(() => order.push('dry run'));
  await server.ok('PUT', '/v1/prompts/heavy', { prompt: '{{a}}'.repeat(20_000) });
  order.push('write');
  process.kill(pid, 'SIGCONT');
  await plan;
  t.strictSame(order, ['write', 'dry run']);
});

t.test(
  'a server whose worker dies answers that request, and gives the next worker its configuration',
  needsLinux,
  async (t) => {
    const { ok, refusal, compile } = await api(t);
    await ok('PUT', '/v1/prompts/part', { prompt: 'Stored.' });
    const heavy = { prompt: `{{> part}}${'{{a}}'.repeat(20_000)}`, state: { a: '' } };
    const earlier = workersOf(process.pid);
    const workers = () => workersOf(process.pid).filter((pid) => !earlier.includes(pid));

    const doomed = refusal('POST', '/v1/compile', heavy);
    await until('No worker started.', () => workers().length === 1);
    process.kill(workers()[0], 'SIGKILL');
    t.match(await doomed, /^422 limit_exceeded: This request took more memory than this replica has/);
    t.equal((await compile(heavy)).prompt, 'Stored.');

    process.kill(workers()[0], 'SIGKILL');
    await until('The worker lives.', () => childrenOf(process.pid).every((pid) => earlier.includes(pid)));
    t.equal((await compile(heavy)).prompt, 'Stored.', 'also when it died between requests');
  },
);

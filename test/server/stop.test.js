import t from 'tap';
import { ADMIN_KEY } from '../../harness/client.ts';
import { logOf, rawClient } from '../faults/support.js';
import { service } from '../support/servers.js';

/** A write whose headers the service has read, and whose body is yet to come. */
async function writeInFlight({ url, child }, id) {
  const head = [
    `PUT /v1/apps/${id} HTTP/1.1`,
    'Host: promptc',
    `Authorization: Bearer ${ADMIN_KEY}`,
    `X-Request-Id: ${id}`,
    'Content-Type: application/json',
    'Content-Length: 2',
    'Expect: 100-continue',
  ];
  const client = await rawClient(url, `${head.join('\r\n')}\r\n\r\n`);
  await child.waitUntil(() => client.received.includes('100 Continue'));
  return client;
}

t.jobs = 3;

for (const signal of ['SIGTERM', 'SIGINT']) {
  t.test(`${signal}, even twice, lets requests finish and writes their log lines`, async (t) => {
    const running = await service(t);
    const { child } = running;
    const ids = Array.from({ length: 100 }, (_, n) => `app${n}`);
    const clients = await Promise.all(ids.map((id) => writeInFlight(running, id)));
    child.process.kill(signal);
    await child.waitUntil(() => child.output.includes('"stopping"'));
    child.process.kill(signal);
    for (const { socket } of clients) socket.write('{}');

    const answers = await Promise.all(clients.map(({ closed }) => closed));
    t.equal(answers.filter((answer) => answer.includes('HTTP/1.1 201')).length, ids.length);
    t.equal(await child.exited, 0);
    const log = logOf(running);
    t.strictSame(new Set(log.filter(({ status }) => status === 201).map(({ reqId }) => reqId)), new Set(ids));
    t.equal(log.at(-1).msg, 'stopped');
  });
}

t.test('a client that never finishes cannot spoil the stop', async (t) => {
  const running = await service(t);
  await writeInFlight(running, 'stalled');
  t.equal(await running.child.stop(), 0);
  t.strictSame(
    logOf(running).flatMap(({ level, msg }) => (level >= 40 ? [msg] : [])),
    ['closing the connections that are still open'],
  );
});

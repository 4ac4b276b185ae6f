import fs from 'node:fs';
import t from 'tap';
import { ADMIN_KEY } from '../../harness/client.ts';
import { PROMPTC } from '../../harness/command.ts';
import { freePort } from '../../harness/process.ts';
import { logOf, rawClient } from '../faults/support.js';
import { needs, service } from '../support/servers.js';

t.test('even at trace, the log holds no key, password, prompt or state', async (t) => {
  const REDIS_URL = `redis://:SECRET-password@127.0.0.1:${await freePort()}`;
  const running = await service(t, { env: { LOG_LEVEL: 'trace', REDIS_URL } });
  const { key } = await running.ok('POST', '/v1/keys', { name: 'backend', role: 'compile' });
  const headers = { authorization: `Bearer ${key}`, 'x-request-id': 'traced' };
  await running.ok('POST', '/v1/compile', { prompt: 'SECRET {{a}}', state: { a: 'SECRET' } }, headers);
  await running.call('POST', '/v1/compile', { prompt: 'SECRET {{#SECRET}}', syntax: 'template' });
  await running.call('POST', '/v1/compile', '{"prompt": SECRET}');
  await running.call('POST', '/v1/compile', {}, { authorization: 'Bearer SECRET-wrong-key' });
  await running.call('GET', `/v1/apps?key=${key}`);
  await running.call('GET', `/nowhere/${key}`);
  await running.call('GET', `/%zz/${key}`);
  await running.call('GET', `/docs/static/${key}`);
  await (
    await rawClient(running.url, `GET / HTTP/1.1\r\nAuthorization: Bearer ${key}\r\nbad header\r\n\r\n`)
  ).closed;
  await running.child.stop();

  for (const secret of ['SECRET', key, ADMIN_KEY]) t.notMatch(running.child.output, secret);
  const log = logOf(running);
  t.match(
    log.find(({ reqId }) => reqId === 'traced'),
    { level: 30, operation: 'compile', status: 200, caller: 'backend' },
  );
  t.equal(log.filter(({ msg }) => msg.startsWith('Redis is out of reach')).length, 1, 'an outage is logged once');
});

t.test(
  'a log that cannot be written does not stop the service',
  needs('/dev/full', fs.existsSync('/dev/full')),
  async (t) => {
    const running = await service(t, {
      command: ['sh', '-c', 'exec "$@" >/dev/full', 'sh', ...PROMPTC, 'serve'],
    });
    // More lines than one batch holds.
    for (let n = 0; n < 100; n++) await running.ok('GET', '/v1/site');
    const exit = await running.child.stop();
    t.equal(exit, 0);
  },
);

import Fastify from 'fastify';
import t from 'tap';
import { toByteString } from '../../../src/compiler/tokens/byte-string.ts';
import { sendBytes } from '../../../src/server/fast-path/send.ts';
import { rawClient } from '../../faults/support.js';

t.test('answers of any size arrive whole and in order, also when they queue on one connection', async (t) => {
  const texts = ['é 図 😀', '', '図'.repeat(3_000_000), 'as bytes', 'last'];
  const sent = [];
  const app = Fastify().get('/:index', ({ params: { index } }, reply) => {
    const text = texts[index];
    sendBytes(reply, {}, text === 'as bytes' ? Buffer.from(text) : toByteString(text), () => sent.push(Number(index)));
  });
  t.teardown(() => app.close());
  const requests = texts.map(
    (text, index) => `GET /${index} HTTP/1.1\r\nHost: a\r\n${text === 'last' ? 'Connection: close\r\n' : ''}\r\n`,
  );
  const client = await rawClient(await app.listen({ host: '127.0.0.1', port: 0 }), requests.join(''));

  const answers = (await client.closed).split('HTTP/1.1 200 OK\r\n').slice(1);
  t.equal(answers.length, texts.length);
  answers.forEach((answer, index) => {
    const [head, body] = answer.split('\r\n\r\n');
    t.ok(body === texts[index], `body ${index}`);
    t.match(head, `content-length: ${Buffer.byteLength(body)}\r\n`);
  });
  t.strictSame(sent, [...texts.keys()]);
});

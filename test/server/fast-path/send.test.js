import { connect } from 'node:net';
import { text as textOf } from 'node:stream/consumers';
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
    sendBytes(reply, {}, text === 'as bytes' ? Buffer.from(text) : [toByteString(text)], () =>
      sent.push(Number(index)),
    );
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

t.test('an answer that waits for a slow reader is not overwritten by later ones', async (t) => {
  const bodyOf = (index) => `${index};`.repeat(20_000).slice(0, 50_000);
  const app = Fastify().get('/:index', ({ params }, reply) =>
    sendBytes(reply, {}, ['', bodyOf(params.index)], () => {}),
  );
  t.teardown(() => app.close());
  const url = await app.listen({ host: '127.0.0.1', port: 0 });
  // More than the system buffers for a connection, so that a write stops in the middle of an answer.
  const indexes = Array.from({ length: 400 }, (_, index) => index);
  const slow = connect(Number(new URL(url).port), '127.0.0.1').pause();
  for (const index of indexes) {
    slow.write(`GET /${index} HTTP/1.1\r\nHost: a\r\n${index === 399 ? 'Connection: close\r\n' : ''}\r\n`);
    if ((await (await fetch(`${url}/other`)).text()) !== bodyOf('other')) t.fail(`the other answer, after ${index}`);
  }
  const bodies = (await textOf(slow)).split(/HTTP\/1.1 200 OK[^]*?\r\n\r\n/).slice(1);
  t.strictSame(
    indexes.filter((index) => bodies[index] !== bodyOf(index)),
    [],
  );
});

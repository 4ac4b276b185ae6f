import { once } from 'node:events';
import { createServer, request as forward } from 'node:http';
import { until } from '../../harness/process.ts';
import { createClient } from '../../src/client/index.ts';
import { inProcess } from '../support/in-process.js';

/**
 * A service behind a gateway whose `mode` can be changed: `up`, `down` (connections are cut), `silent`, or a status
 * that it answers with by itself. It may be a function of the request's URL. `seen` has the paths that came to it.
 */
export async function behindGateway(t, options) {
  const server = await inProcess(t, options);
  const gateway = { mode: 'up', seen: [], upstream: await server.listen() };
  const http = createServer((request, response) => {
    const { upstream } = gateway;
    const mode = typeof gateway.mode === 'function' ? gateway.mode(request.url) : gateway.mode;
    gateway.seen.push(request.url.split('?')[0]);
    if (mode === 'down') return request.socket.destroy();
    if (typeof mode === 'number') return response.writeHead(mode).end('<h1>Not promptc</h1>');
    if (mode === 'silent') return;
    const { method, headers } = request;
    const sent = forward(upstream + request.url.replace(/^\/base/, ''), { method, headers }, (answer) => {
      if (gateway.mode !== 'silent') answer.pipe(response.writeHead(answer.statusCode, answer.headers));
    });
    response.on('close', () => sent.destroy());
    request.pipe(sent.on('error', () => response.destroy()));
  });
  await once(http.listen(0, '127.0.0.1'), 'listening');
  t.teardown(() => http.close().closeAllConnections());
  const url = `http://127.0.0.1:${http.address().port}`;
  const { key, id: keyId } = await server.ok('POST', '/v1/keys', { name: 'backend', role: 'compile' });

  const turn = (mode) => {
    gateway.mode = mode;
    if (mode !== 'silent') http.closeAllConnections();
  };
  const open = (t, more) => {
    const client = createClient({ url, key, timeoutMs: 30_000, ...more });
    t.teardown(client.close);
    return client;
  };
  /** Waits until the client's copy has the newest revision, and leaves the gateway down. */
  const cutOff = (client) =>
    eventually(async () => {
      const { revision } = server.catalog.follower.snapshot;
      const polls = () => gateway.seen.filter((path) => path.endsWith('/feed')).length;
      const before = polls();
      turn('up');
      // The second question shows that the first was answered.
      await eventually(() => polls() >= before + 2);
      turn('down');
      const answer = await client.compile({ prompt: '' }).catch(() => {});
      return answer?.revision === revision;
    });
  return { ...server, gateway, url, key, keyId, turn, open, cutOff };
}

export const eventually = (holds) => until(() => `${holds} did not come true`, holds);

/** An answer, or what there is to see of a refusal. */
export const outcomeOf = (answer) => answer.catch((problem) => ({ refused: problem.toJSON() }));

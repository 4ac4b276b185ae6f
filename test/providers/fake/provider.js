import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { brokenRules } from '../rules/index.js';
import { REPLIES } from './replies.js';

/** A group is the model, where the URL names it. */
const PATHS = Object.entries({
  anthropic: /\/messages(?:\?|$)/,
  bedrock: /\/model\/(.+)\/converse$/,
  openai: /\/chat\/completions$/,
  responses: /\/responses$/,
  gemini: /\/models\/(.+):generateContent/,
});

/**
 * All five APIs on one loopback port. It answers 400 to a call that breaks a rule, and else has the model call the
 * tools in `nextCalls`. `last` is the newest call, with the rules that it broke.
 */
export async function startProvider(t) {
  const provider = { url: undefined, last: undefined, nextCalls: [] };
  let replies = 0;

  function answer({ url, headers }, body) {
    const [api, path] = PATHS.find(([, each]) => each.test(url));
    const call = { api, model: decodeURIComponent(path.exec(url)[1] ?? body.model), headers, body };
    const broken = brokenRules(call);
    provider.last = { ...call, broken };
    if (broken.length > 0) return refusal(400, `Broken: ${broken.join('; ')}`);
    const id = replies++;
    const calls = provider.nextCalls.splice(0).map((name, index) => ({ id: `call_${id}_${index}`, name }));
    return [200, REPLIES[api]({ id, calls, text: `Reply ${id}.` }, call)];
  }

  const server = createServer(async (request, response) => {
    const [status, body] = await json(request)
      .then((sent) => answer(request, sent))
      .catch((error) => refusal(500, error.stack));
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  });
  // A long test could otherwise reuse a connection just as it times out.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.teardown(() => server.close().closeAllConnections());
  provider.url = `http://127.0.0.1:${server.address().port}`;
  return provider;
}

/** In a shape from which every SDK reads the message. */
function refusal(code, message) {
  return [
    code,
    { type: 'error', message, error: { type: 'invalid_request_error', status: 'INVALID_ARGUMENT', code, message } },
  ];
}

import { once } from 'node:events';
import { connect } from 'node:net';
import { text as readAll } from 'node:stream/consumers';
import t from 'tap';
import { ADMIN_KEY } from '../../harness/client.ts';
import { api, bearer, enabling, operationsOf } from '../support/api.js';

const { document, listen, log, call, ok, refusal, compile } = await api(t);
const url = await listen();
const refused = (body, headers) => refusal('POST', '/v1/compile', body, headers);
const TEXT = { 'content-type': 'text/plain' };
const MIB = 1024 * 1024;

/** Sends all of the bytes before it reads any, as Python's clients do. */
async function exchange(...parts) {
  const socket = connect(Number(new URL(url).port), '127.0.0.1');
  await once(socket, 'connect');
  for (const part of parts) if (!socket.write(part)) await once(socket, 'drain');
  return readAll(socket);
}

await t.test('every /v1 route refuses an unknown query parameter', async (t) => {
  for (const { method, path } of operationsOf(document)) {
    const target = `${path.replace('{version}', '1').replaceAll(/\{\w+\}/g, 'a')}?x=1`;
    if (path.startsWith('/v1/'))
      t.match(await refusal(method, target), /^400 invalid_request: x: /, `${method} ${path}`);
    else t.equal((await call(method, target)).status, 200, path);
  }
});

await t.test('the shape of an error', async (t) => {
  const { headers, body } = await call('POST', '/v1/compile', { promt: 'x', chatApId: 'a', explain: 1 });
  t.match(headers.get('content-type'), /^application\/problem\+json/);
  t.strictSame(body, {
    type: 'about:blank',
    title: 'Bad Request',
    status: 400,
    code: 'invalid_request',
    detail: 'promt: unknown field; did you mean "prompt"?',
    field: ['promt'],
    errors: [
      { path: 'promt', message: 'unknown field; did you mean "prompt"?' },
      { path: 'chatApId', message: 'unknown field; did you mean "chatAppId"?' },
      { path: 'explain', message: 'expected boolean, received number' },
    ],
  });
  t.equal(
    await refusal('GET', '/v1/nope?a=b'),
    '404 not_found: There is no route "GET /v1/nope". /docs lists them all.',
  );
  t.match(await refusal('GET', '/v1/apps/%zz'), /^400 invalid_request: /);
  t.match(await exchange('hello\r\n\r\n'), /^HTTP\/1.1 400 .*problem\+json.*"code":"invalid_request"/s);
});

await t.test('faults in a body name their field', async (t) => {
  const phase = (when) => ({ prompt: '', phases: [{ name: 'p', when, append: '' }] });
  const assistance = (fields) => ({
    prompt: '',
    features: { agentInstructionAssistance: { enabled: true, ...fields } },
  });
  for (const [body, detail] of [
    [undefined, 'body: required; send a JSON object'],
    ['', 'body: required; send a JSON object'],
    [[], 'body: expected object, received array'],
    [{}, 'prompt: give either "prompt" or "promptRef"'],
    [{ prompt: '', maxTokens: 1.5 }, 'maxTokens: expected integer, received number'],
    [{ prompt: '', partials: [] }, 'partials: expected object, received array'],
    [{ prompt: '', encoding: 'gpt2' }, 'encoding: expected one of "o200k_base"|"cl100k_base"'],
    [{ promptRef: { name: 'a', label: 'b', version: 1 } }, 'promptRef: give "label" or "version", not both'],
    [phase('x'), 'phases.0.when: expected object or array'],
    [{ prompt: '', app: 'x' }, 'app: unknown field; did you mean "chatAppId"?'],
    [
      { promptRef: { name: 'x', stage: 'live' } },
      'promptRef.stage: unknown field; the nearest is "name", among name, label, version',
    ],
    [phase({ a: { exist: true } }), 'phases.0.when.a.exist: unknown field; did you mean "exists"?'],
    [
      { prompt: '', workflow: { nodes: [{ name: 'a', type: 'say' }] } },
      "workflow.nodes.0.type: expected 'instruction' | 'branch' | 'generate'",
    ],
    [
      assistance({ completeExampleInstructionLine: { enabled: true, line: 'x' } }),
      'features.agentInstructionAssistance.completeExampleInstructionLine.line: unknown field; did you mean "mdLine"?',
    ],
    ['{"prompt":"","state":{"n":1e999}}', 'state.n: this number is too large for JSON; send it as a string'],
  ]) {
    t.equal(await refused(body), `400 invalid_request: ${detail}`);
  }
  t.match(await refused('{"prompt":'), /^400 invalid_request: body: not valid JSON \(/);
  const flood = await call('POST', '/v1/compile', { prompt: '', messages: Array(100_000).fill(1) });
  t.strictSame(flood.body.errors, [{ path: 'messages.0', message: 'expected a JSON object' }], 'a flood stops early');
});

await t.test('null means "not given" at the top of a compile request', async (t) => {
  const { properties } = (await ok('GET', '/openapi.json')).components.schemas.CompileRequest;
  const nulls = Object.fromEntries(Object.keys(properties).map((name) => [name, null]));
  t.strictSame(await compile({ ...nulls, prompt: '{{x}}' }), await compile({ prompt: '{{x}}' }));
});

await t.test('media types and encodings', async (t) => {
  const wanted =
    '415 unsupported_media_type: This route reads application/json. Add the header "Content-Type: application/json".';
  for (const type of ['text/plain', 'application/x-www-form-urlencoded', 'not a type']) {
    t.equal(await refused('{"prompt":""}', { 'content-type': type }), wanted);
  }
  t.match(await refused('{}', { 'content-encoding': 'gzip' }), /^415 .*without "gzip" compression/);
  t.equal(
    (await compile('\uFEFF{"prompt":"é"}\r\n', { 'content-type': 'Application/JSON; charset=UTF-8' })).prompt,
    'é',
  );
  for (const bytes of [Buffer.from('{"prompt":"é"}', 'latin1'), Buffer.from('\uFEFF{}', 'utf16le')]) {
    t.equal(await refused(bytes), '400 invalid_request: body: not valid UTF-8; save or send it in that encoding');
  }
  t.equal((await compile({ prompt: 'a\0b\uD800c😀' })).prompt, 'a\0b\uFFFDc😀');
  for (const type of ['application/json', 'application/x-www-form-urlencoded']) {
    await ok('PUT', '/v1/apps/gone', {});
    t.equal((await call('DELETE', '/v1/apps/gone', '', { 'content-type': type })).status, 204);
  }
});

await t.test('__proto__ is kept or refused, never dropped', async (t) => {
  const node = (fields) => `"workflow":{"nodes":[{"name":"n",${fields}}]}`;
  for (const [fields, path] of [
    ['"phases":[{"name":"p","when":{"__proto__":true},"append":"x"}]', 'phases.0.when'],
    ['"phases":[{"name":"p","when":[{"a":1},{"__proto__":true}],"append":"x"}]', 'phases.0.when.1'],
    ['"partials":{"__proto__":"x"}', 'partials'],
    [node('"type":"branch","when":{"__proto__":1}'), 'workflow.nodes.0.when'],
    [node('"type":"generate","template":{"default":"","__proto__":"x"}'), 'workflow.nodes.0.template'],
  ]) {
    const expected = `400 invalid_request: ${path}.__proto__: this name is reserved; choose another`;
    t.equal(await refused(`{"prompt":"",${fields}}`), expected);
    t.equal(await refusal('PUT', '/v1/prompts/p', `{"prompt":"",${fields}}`), expected);
  }
  t.match(await refused('{"prompt":"","__proto__":{}}'), /^400 invalid_request: __proto__: unknown field/);

  await ok('PUT', '/v1/prompts/p', '{"prompt":"{{__proto__.a}} {{constructor}}","defaults":{"__proto__":{"a":1}}}');
  t.equal((await compile({ promptRef: { name: 'p' }, defaults: { constructor: 2 } })).prompt, '1 2');
  t.equal((await compile('{"prompt":"{{__proto__}}","state":{"__proto__":"own"}}')).prompt, 'own');
  const phases = [{ name: 'p', when: { constructor: { exists: true } }, append: 'x' }];
  t.strictSame((await compile({ prompt: '', phases })).phases, []);
  t.equal((await compile({ prompt: '{{> constructor}}', partials: { constructor: 'mine' } })).prompt, 'mine');
});

await t.test('messages pass through digit for digit', async (t) => {
  const input = '{"id":18446744073709551615,"low":-9007199254740993,"half":0.5,"__proto__":{"isLosslessNumber":true}}';
  const messages =
    `{"role":"user","content":"é \\" 12345678901234567890, \\\\"},` +
    `{"role":"assistant","content":[{"type":"tool_use","id":"1","name":"f","input":${input}}]}`;
  const send = async (body) => {
    const headers = { ...bearer(ADMIN_KEY), 'content-type': 'application/json' };
    return (await fetch(`${url}/v1/compile`, { method: 'POST', headers, body })).text();
  };
  for (const prompt of ['Short.', 'Long enough for the worker. '.repeat(20_000)]) {
    const answer = await send(`{"prompt":"${prompt}","format":"anthropic","explain":true,"messages":[${messages}]}`);
    t.ok(answer.includes(`"messages":[${messages}]`));
  }
  const whole = `"model":"claude-sonnet-4-5","maxInputTokens":"auto","turn":"T","explain":true,"outputSchema":${input}`;
  const marked = await send(
    `{"prompt":"P","format":"anthropic",${whole},"providerOptions":{"anthropic":{"metadata":${input}}},"messages":[${messages}]}`,
  );
  for (const field of ['input', 'schema', 'metadata']) t.ok(marked.includes(`"${field}":${input}`), field);
  t.match(await send(`{"prompt":"P","format":"bedrock",${whole}}`), '18446744073709551615');
  const hidden = `"state":${'['.repeat(100_000)}${']'.repeat(100_000)},"state":{}`;
  const repeated = await send(`{"prompt":"",${hidden},"format":"anthropic","messages":[${messages}]}`);
  t.ok(repeated.includes(`"messages":[${messages}]`), 'a repeated key hides nothing that could overflow the stack');
});

await t.test('a lone surrogate in messages becomes U+FFFD', async (t) => {
  const message = (half) => ({ role: 'user', content: [{ type: 'text', text: `😀 cut ${half}`, [`key${half}`]: 1 }] });
  for (const format of ['openai', 'anthropic']) {
    const { request } = await compile({ prompt: '', format, messages: [message('\ud83d')] });
    t.strictSame(request.messages, [message('\ufffd')]);
  }
});

await t.test('any number of faults is one short 400', async (t) => {
  const many = (make) => Array.from({ length: 130_000 }, (_, index) => make(index));
  const keyed = (value) => Object.fromEntries(many((index) => [`k${index}`, value]));
  const when = (condition) => ({ phases: [{ name: 'a', append: 'x', when: condition }] });
  const node = { name: 'a', type: 'instruction', instruction: { default: '', ...keyed(1) } };
  for (const [fields, path] of [
    [when({ a: { in: many(() => ({ id: 1 })) } }), 'phases.0.when.a.in.0.id'],
    [when({ a: { not: { in: many(() => ({})) } } }), 'phases.0.when.a.not.in.0'],
    [when(keyed([])), 'phases.0.when.k0'],
    [when(many(() => ({ a: {} }))), 'phases.0.when.0.a'],
    [{ phases: many(() => ({ name: '' })) }, 'phases.0.name'],
    [{ partials: keyed(1) }, 'partials.k0'],
    [
      { features: { tags: { tagsEnabled: many(() => ({ scope: '?', tag: 'a' })) } } },
      'features.tags.tagsEnabled.0.scope',
    ],
    [{ workflow: { nodes: [node] } }, 'workflow.nodes.0.instruction.k0'],
    [keyed(1), 'k0'],
  ]) {
    const { status, body } = await call('POST', '/v1/compile', { prompt: '', ...fields });
    t.strictSame([status, body.field?.join('.')], [400, path]);
  }
  const apps = many(() => ({ chatAppId: '?' }));
  t.match(await refusal('POST', '/v1/config/apply', { apps }), /^400 invalid_request: apps\.0\.chatAppId: use/);
  const { phases } = await compile({
    prompt: '',
    state: { a: 129_999 },
    ...when({ a: { in: many((index) => index) } }),
  });
  t.strictSame(phases, ['a'], 'and as many right items pass');
});

await t.test('limits', async (t) => {
  const words = (length) => 'word '.repeat(length / 4).slice(0, length);
  t.equal((await compile({ prompt: words(MIB) })).prompt.length, MIB);
  t.equal(
    await refused({ prompt: words(MIB + 1) }),
    '413 too_large: prompt is longer than 1,048,576 characters. Shorten or split it.',
  );
  t.match(await refused({ prompt: '', partials: { p: words(MIB + 1) } }), /^413 too_large: partials\.p is longer/);
  t.match(await refusal('PUT', '/v1/apps/big', { title: words(MIB) }), /^413 too_large: The document is longer/);
  t.match(await refused({ prompt: 'a'.repeat(262_145) }), /^422 limit_exceeded/);

  const nested = (levels) => `{"prompt":"","defaults":${'{"a":'.repeat(levels - 1)}1${'}'.repeat(levels - 1)}}`;
  await compile(nested(64));
  await ok('PUT', '/v1/prompts/deep', nested(64));
  for (const levels of [65, 200_000]) {
    t.equal(
      await refused(nested(levels)),
      '400 invalid_request: defaults.a.a.a: nested more than 64 levels deep; flatten it',
    );
  }
  const exported = await ok('GET', '/v1/config?history=true');
  t.strictSame((await ok('POST', '/v1/config/apply', exported)).changes, [], 'the deepest document fits in a history');

  const phases = (length) => Array.from({ length }, (_, index) => ({ name: `p${index}`, append: 'x' }));
  t.equal((await compile({ prompt: '', phases: phases(1000) })).phases.length, 1000);
  t.equal(
    await refused({ prompt: '', phases: phases(1001) }),
    '400 invalid_request: phases: expected array to have <=1000 items',
  );
});

await t.test('a client that is still sending gets its answer', async (t) => {
  const padded = (size) => Buffer.from('{"prompt":"x"}'.padEnd(size));
  t.equal((await compile(padded(16 * MIB))).prompt, 'x');
  const body = padded(16 * MIB + 1);
  t.equal(await refused(body), '413 too_large: The body is larger than 16 MiB. Send less at once.');

  const head = (key, framing) =>
    `POST /v1/compile HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nAuthorization: Bearer ${key}\r\n` +
    `Content-Type: application/json\r\n${framing}\r\n\r\n`;
  const length = `Content-Length: ${body.length}`;
  t.match(await exchange(head(ADMIN_KEY, length), body), /^HTTP\/1.1 413 .*"too_large"/s);
  t.match(await exchange(head('wrong', length), body), /^HTTP\/1.1 401 .*"unauthorized"/s);
  const chunked = [`${(2 * body.length).toString(16)}\r\n`, body, body, '\r\n0\r\n\r\n'];
  t.match(await exchange(head(ADMIN_KEY, 'Transfer-Encoding: chunked'), ...chunked), /^HTTP\/1.1 413 .*"too_large"/s);
});

await t.test('the plain-text route', async (t) => {
  await ok('PUT', '/v1/apps/bare', {});
  await ok('PUT', '/v1/apps/chart', { features: enabling('builtin/chart') });
  const prompt = 'Grüße {{name}} {{#if a}}b{{/if}}\r\n{{tag-instructions}}{{tag-instructions}}';
  const expected = await compile({ chatAppId: 'chart', prompt, syntax: 'text' });
  const { body, headers } = await call('POST', '/v1/apps/chart/compile?syntax=text', prompt, TEXT);
  t.equal(body, expected.prompt);
  t.hasStrict(Object.fromEntries(headers), {
    'content-type': 'text/plain; charset=utf-8',
    'x-tokens': String(expected.tokens),
    'x-revision': String(expected.revision),
    'x-warnings': 'unused_placeholder',
    'x-cache': 'memory',
  });
  t.match(await refusal('POST', '/v1/apps/chart/compile', prompt, TEXT), /^422 ambiguous_syntax: .*\?syntax=text/);
  t.match(await refusal('POST', '/v1/apps/chart/compile?syntax=template', prompt, TEXT), /^400 invalid_request/);
  const named = await call('POST', '/v1/apps/bare/compile', 'Hi {{name}}', TEXT);
  t.strictSame([named.body, named.headers.get('x-warnings')], ['Hi {{name}}', 'unresolved_variable']);

  const blocks = (await compile({ chatAppId: 'chart', prompt: '' })).prompt;
  t.equal(await ok('POST', '/v1/apps/chart/compile', '', TEXT), blocks);
  t.equal(await ok('POST', '/v1/apps/chart/compile'), blocks);

  const send = (bytes, charset) => ['POST', '/v1/apps/bare/compile', bytes, { 'content-type': `text/plain${charset}` }];
  t.equal((await call(...send('\uFEFFé', ''))).headers.get('content-length'), '2', 'a BOM is not part of the prompt');
  t.equal(await ok(...send(Buffer.from('\uFEFFé', 'utf16le'), '; charset=utf-16')), 'é');
  t.equal(await ok(...send(Buffer.from([0x93, 0x80, 0x94]), '; charset=windows-1252')), '“€”');
  t.match(await refusal(...send(Buffer.from([0x61, 0xc3]), '')), /^400 invalid_request: body: not valid utf-8/);
  t.match(await refusal(...send(Buffer.from('hi', 'utf16le'), '')), /^400 invalid_request: body: holds NUL/);
  t.match(await refusal(...send('x', '\u00a0')), /^415 unsupported_media_type/);
  t.match(await refusal(...send('x', '; charset=klingon')), /^415 .*"klingon" is unknown/);
  t.match(await refusal(...send('x '.repeat(MIB), '')), /^413 too_large: The body is longer than 1,048,576/);
  t.match(await refusal('POST', '/v1/apps/bare/compile', { prompt: '' }), /^415 .*"Content-Type: text\/plain"/);
  t.match(await refusal('POST', '/v1/apps/nope/compile', 'x', TEXT), /^404 unknown_app/);
});

await t.test('every answer has a request id, which is also in the log', async (t) => {
  const idOf = async (...request) => (await call(...request)).headers.get('x-request-id');
  const requests = [
    ['POST', '/v1/compile', { prompt: 'private words' }],
    ['POST', '/v1/compile', {}],
    ['GET', '/v1/site', undefined],
    ['GET', '/nope', undefined],
    ['GET', '/v1/apps/%zz', undefined],
  ];
  const made = await Promise.all(requests.map((request) => idOf(...request)));
  t.equal(new Set(made.filter(Boolean)).size, requests.length);
  for (const request of requests) t.equal(await idOf(...request, { 'x-request-id': 'trace-1' }), 'trace-1');
  t.match(await idOf('GET', '/v1/site', undefined, { 'x-request-id': '"odd" id' }), /^[\w-]+$/);
  t.match(log(), `"reqId":"${made[0]}"`);
  t.notOk(log().includes('private words') || log().includes(ADMIN_KEY));
});

await t.test('probes are open, and answer HEAD', async (t) => {
  for (const path of ['/healthz', '/readyz']) {
    for (const method of ['GET', 'HEAD']) t.equal((await fetch(url + path, { method })).status, 200);
  }
});

await t.test('every GET answers HEAD, and a wrong method is a 405', async (t) => {
  for (const path of ['/v1/site', '/v1/tags', '/v1/config?history=true', '/metrics']) {
    const [head, get] = [await call('HEAD', path), await call('GET', path)];
    const facts = ({ status, headers }) => [status, headers.get('etag'), headers.get('content-type')];
    t.strictSame([...facts(head), head.body], [...facts(get), ''], path);
    t.equal((await call('HEAD', path, undefined, { authorization: '' })).status, 401);
  }
  const { key } = await ok('POST', '/v1/keys', { name: 'reader', role: 'viewer' });
  const asViewer = async (path) => (await call('HEAD', path, undefined, { authorization: `Bearer ${key}` })).status;
  t.strictSame([await asViewer('/v1/site'), await asViewer('/v1/keys')], [200, 403]);

  for (const [method, path, allowed] of [
    ['GET', '/v1/compile', 'POST'],
    ['DELETE', '/v1/site', 'GET, HEAD, PUT'],
    ['POST', '/healthz', 'GET, HEAD'],
    ['OPTIONS', '/v1/apps/a', 'GET, HEAD, PUT, DELETE'],
  ]) {
    const { status, headers, body } = await call(method, path, method === 'POST' ? {} : undefined);
    t.strictSame([status, body.code, headers.get('allow')], [405, 'method_not_allowed', allowed]);
    t.equal(body.detail, `There is no route "${method} ${path}". That path takes ${allowed}.`);
  }
});

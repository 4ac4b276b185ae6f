import fc from 'fast-check';
import t from 'tap';
import { api, enabling, operationsOf, tagRef } from '../support/api.js';

const { document, log, call, ok } = await api(t);
const RUNS = Number(process.env.FUZZ_RUNS ?? 40);
const SEED = Number(process.env.FUZZ_SEED ?? 1);

const promptFields = {
  prompt: '{{#if a}}{{a}}{{/if}} {{> p}} {{slot.n}} {{prompt-assistance}}',
  defaults: { a: [1] },
  partials: { p: '{a}' },
  phases: [{ name: 'x', when: { a: { not: { in: [1] } } }, append: 'x', tagsEnabled: [tagRef('x/x')], priority: 1 }],
  workflow: {
    nodes: [
      { name: 'x', type: 'instruction', instruction: { default: 'x' }, outputName: 'n', defaultExit: 'b' },
      { name: 'b', type: 'branch', when: [{ a: true }], elseExit: 'g' },
      { name: 'g', type: 'generate', template: '{{user_message}}' },
    ],
  },
  maxTokens: 1000,
};
const tag = { ...tagRef('x/x'), llmInstructionsMd: 'x', contentSchema: { type: 'object', properties: { a: true } } };
const app = { chatAppId: 'x', features: enabling('x/x') };
const prompt = { name: 'x', ...promptFields };
const bundle = { site: {}, tags: [tag], apps: [app], prompts: [prompt] };
await ok('POST', '/v1/config/apply', bundle);
await ok('PUT', '/v1/prompts/x/labels/x', { version: 1 });
const { history } = await ok('GET', '/v1/config?history=true');

const turn = { chatAppId: 'x', state: { a: 0 }, messages: [{ role: 'user', content: [{ type: 'text', text: 'x' }] }] };
const next = history.filter(({ revision }) => revision > 1);

/** Valid bodies to start from, so that the damage reaches past the schema. */
const BODIES = {
  CompileRequest: [
    { ...turn, ...promptFields, explain: true, format: 'anthropic', cacheBreakpoint: true, locale: 'de' },
    { ...turn, promptRef: { name: 'x', version: 1 }, revision: 3, features: app.features },
  ],
  VerifyRequest: [{ ...app, reply: '<answer><x>{"a":1}</x></answer>' }],
  SiteBody: [{ features: app.features }],
  TagBody: [tag],
  AppBody: [app],
  PromptBody: [prompt],
  Bundle: [bundle, { history: next }],
};

const NASTY = [
  ['', ' ', 'x', 'x/x', '__proto__', 'constructor', 'toString', '\0', '\uD800', '😀', '\r\n', '%', "'; --", '$&'],
  ['{{', '{{> x}}', '{{#a}}', '{{=| |=}}', '-1', '0', '1', '2147483648', '1e999', 'true', 'a'.repeat(300)],
].flat();
const word = fc.constantFrom(...NASTY);
const value = fc.oneof(word, fc.constantFrom(null, true, -1, 0, 2, 0.5, 2 ** 31, 2 ** 64, [], {}), fc.jsonValue());

/** `json` with one value, somewhere in it, replaced, removed or given a new neighbour. */
function damaged(json) {
  if (typeof json !== 'object' || json === null || Object.keys(json).length === 0) return value;
  const put = (key, item) => (Array.isArray(json) ? json.with(key, item) : { ...json, [key]: item });
  const inside = fc.constantFrom(...Object.keys(json)).chain((key) => damaged(json[key]).map((item) => put(key, item)));
  const beside = fc.tuple(word, value).map(([key, item]) => (Array.isArray(json) ? [...json, item] : put(key, item)));
  return fc.oneof({ arbitrary: inside, weight: 8 }, beside, value, fc.constant(undefined));
}

const often = (usual, odd) => fc.oneof({ arbitrary: usual, weight: 7 }, odd);
const escaped = word.map((text) => encodeURIComponent(text.toWellFormed()));
const headers = fc.dictionary(
  fc.constantFrom('content-type', 'content-encoding', 'if-match', 'if-none-match', 'x-request-id', 'accept'),
  fc.constantFrom('', '*', '"1"', ';', 'text/plain; charset="', 'text/plain;charset=utf-16', 'application/json;;', 'é'),
  { maxKeys: 2, noNullPrototype: true },
);

function requestsFor({ method, path, parameters = [], requestBody }) {
  const segments = path
    .split('/')
    .map((part) => (part.startsWith('{') ? often(fc.constant('x'), escaped) : fc.constant(part)));
  const names = parameters.filter((parameter) => parameter.in === 'query').map(({ name }) => name);
  const pairs = fc.array(fc.tuple(often(fc.constantFrom('limit', ...names), escaped), escaped), { maxLength: 2 });
  const query = often(fc.constant([]), pairs).map((all) => all.map((pair) => pair.join('=')).join('&'));
  const url = fc.tuple(fc.tuple(...segments), query).map(([parts, search]) => `${parts.join('/')}?${search}`);

  const name = requestBody?.content['application/json']?.schema.$ref.split('/').at(-1);
  const valid = name ? (BODIES[name] ?? document.components.schemas[name].examples) : [undefined];
  const json = fc.constantFrom(...valid).chain((body) => often(damaged(body), fc.constant(body)));
  const body = method === 'GET' ? fc.constant(undefined) : often(json.map(JSON.stringify), fc.uint8Array());
  const type = requestBody ? { 'content-type': Object.keys(requestBody.content)[0] } : {};
  return fc.tuple(fc.constant(method), url, body, often(fc.constant(type), headers));
}

// `call` fails on any 5xx, and on any answer that the OpenAPI document does not describe.
for (const operation of operationsOf(document)) {
  await t.test(operation.operationId, async (t) => {
    await ok('POST', '/v1/config/apply', bundle);
    const numRuns = RUNS * (operation.requestBody ? 4 : 1);
    const property = fc.asyncProperty(requestsFor(operation), async (request) => {
      await call(...request);
    });
    await t.resolves(fc.assert(property, { seed: SEED, numRuns, includeErrorInReport: true }));
  });
}

await t.test('the store is still sound', async (t) => {
  t.strictSame((await ok('POST', '/v1/config/apply', await ok('GET', '/v1/config?history=true'))).changes, []);
  t.notMatch(log(), /unexpected error/);
});

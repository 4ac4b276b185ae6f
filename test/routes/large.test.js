// Large requests run in a worker, which keeps its own copy of the configuration.
import t from 'tap';
import { configurationOf, createCompiler, Problem } from '../../src/index.ts';
import { api, enabling } from '../support/api.js';

const { call, ok, compile } = await api(t);
const library = createCompiler();
const FILLER = 'A line that makes the request large: é, 😀 and "quotes".\n'.repeat(9000);
const configuration = async () => configurationOf(await ok('GET', '/v1/config?history=true'));

function expected(job, request, config) {
  try {
    return JSON.parse(JSON.stringify(library[job](request, config)));
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    return JSON.parse(JSON.stringify(error));
  }
}

/** Compared as text, because a failing deep comparison of megabytes takes minutes to print. */
async function agrees(t, job, request, config) {
  const { body } = await call('POST', `/v1/${job}`, request);
  const sorted = (answer) => JSON.stringify(Object.entries(answer).sort(([a], [b]) => a.localeCompare(b)));
  t.ok(sorted(body) === sorted(expected(job, request, config)), `${job} at revision ${config.revision}`);
  return body;
}

await ok('POST', '/v1/config/apply', {
  tags: [{ scope: 'shop', tag: 'order', llmInstructionsMd: 'Orders.' }],
  apps: [{ chatAppId: 'shop', features: enabling('shop/order') }],
  prompts: [
    { name: 'part', prompt: 'part 1' },
    { name: 'main', prompt: `${FILLER}main 1 {{> part}}` },
  ],
});
for (const name of ['part', 'main']) await ok('PUT', `/v1/prompts/${name}/labels/live`, { version: 1 });

await t.test('answers and errors are those of the in-process compiler', async (t) => {
  const config = await configuration();
  const messages = [{ role: 'user', content: 'Hi' }];
  const codes = [];
  for (const fields of [
    { prompt: FILLER, encoding: 'cl100k_base' },
    { prompt: `${FILLER}{{a}}`, state: { a: FILLER }, explain: true },
    { prompt: `${FILLER}{{a}}`, state: { a: 1 }, messages, format: 'anthropic', cacheBreakpoint: true },
    { prompt: `${FILLER}{{missing}}`, state: {} },
    { prompt: `${FILLER}{{#if a}}`, state: {} },
    { prompt: FILLER, maxTokens: 10 },
    { prompt: '{{#list}}{{a}}{{/list}}', state: { list: Array(10).fill(1), a: FILLER } },
  ]) {
    codes.push((await agrees(t, 'compile', { chatAppId: 'shop', ...fields }, config)).code);
  }
  t.strictSame(codes.filter(Boolean), ['missing_variable', 'template_syntax', 'over_budget', 'limit_exceeded']);
  await agrees(t, 'lint', { chatAppId: 'shop', promptRef: { name: 'main', version: 1 } }, config);
  await agrees(t, 'verify', { chatAppId: 'shop', reply: `${FILLER}<order>` }, config);
  const text = await ok('POST', '/v1/apps/shop/compile', FILLER, { 'content-type': 'text/plain' });
  t.ok(text === library.compile({ chatAppId: 'shop', prompt: FILLER }, config).prompt);
});

await t.test('edits between large requests are seen, and every revision replays', async (t) => {
  const requests = [{}, { label: 'live' }, { version: 1 }].map((selector) => ({
    chatAppId: 'shop',
    promptRef: { name: 'main', ...selector },
  }));
  const past = [];
  for (const write of [
    ['PUT', '/v1/tags/shop/order', { llmInstructionsMd: 'New orders.' }],
    ['PUT', '/v1/prompts/part', { prompt: 'part 2' }],
    ['PUT', '/v1/prompts/main', { prompt: `${FILLER}main 2 {{> part}}` }],
    ['PUT', '/v1/prompts/main/labels/live', { version: 2 }],
    ['POST', '/v1/keys', { name: 'a revision that touches no document', role: 'viewer' }],
    ['PUT', '/v1/tags/shop/all', { llmInstructionsMd: 'Global.', usageMode: 'global' }],
    ['DELETE', '/v1/tags/shop/all'],
    ['DELETE', '/v1/prompts/main/labels/live'],
  ]) {
    await ok(...write);
    const config = await configuration();
    past.push(config);
    for (const request of requests) await agrees(t, 'compile', request, config);
  }
  for (const config of past.toReversed()) {
    const replay = (request) => agrees(t, 'compile', { ...request, revision: config.revision }, config);
    await Promise.all([...requests.map(replay), agrees(t, 'compile', requests[0], past.at(-1))]);
  }
  t.match((await compile(requests[0])).prompt.slice(FILLER.length), /^main 2 part 2\n\n.*New orders\./s);
});

import * as ai6 from 'ai';
import * as ai7 from 'ai-7';
import t from 'tap';
import { compile } from '../../src/index.ts';
import { PLACEMENTS } from '../compiler/histories.js';
import { storeWith, tag } from '../compiler/support.js';
import { aiSdkClient } from './ai-sdk-client.js';
import { APIS, CHATS, MODELS, TOOLS, turnAt } from './calls.js';
import { startProvider } from './fake/provider.js';
import { officialClients } from './official-clients.js';
import { valuesOf } from './rules/common.js';

const provider = await startProvider(t);
const official = officialClients(provider.url);

const [BEFORE_EDIT, AFTER_EDIT] = ['Show an order.', 'Show a parcel.'].map((llmInstructionsMd) =>
  storeWith([tag('order', { llmInstructionsMd })]),
);
const PROMPT = {
  prompt: 'You help customers.',
  tools: TOOLS,
  phases: [
    { name: 'open', when: { phase: 'open' }, append: 'Find the order.', toolsEnabled: ['orders', 'stock'] },
    { name: 'verified', when: { phase: 'verified' }, append: 'You may refund.', toolsEnabled: ['orders', 'refund'] },
    { name: 'closing', when: { phase: 'closing' }, replace: 'Say goodbye.', toolsEnabled: [] },
  ],
};

/** One for each call of the model. After a step without `calls`, the user speaks. Every change comes in mid-turn. */
const STEPS = [
  { phase: 'open', calls: ['orders', 'stock'] },
  { phase: 'open', calls: ['orders'] },
  { phase: 'open' },
  { phase: 'open', calls: ['orders'] },
  { phase: 'verified', calls: ['refund'] },
  { phase: 'verified', editsTag: true },
  { phase: 'verified', calls: ['orders', 'orders'] },
  { phase: 'verified', setsLimit: true },
  { phase: 'verified', calls: ['refund'] },
  { phase: 'closing' },
  { phase: 'closing' },
];

/** Plays the steps as a backend would, and gives each call's answer from promptc and its body on the wire. */
async function converse(client, fields, { steps = STEPS, complete = (answer) => answer } = {}) {
  const [messages, log] = [[], []];
  let [config, maxInputTokens] = [BEFORE_EDIT];
  for (const [index, { phase, calls = [], editsTag, setsLimit }] of steps.entries()) {
    if (!steps[index - 1]?.calls) messages.push(client.user(`Question ${index}:${' where is it?'.repeat(20)}`));
    const request = { ...PROMPT, ...fields, state: { phase, now: `minute ${index}` }, messages };
    if (editsTag) config = AFTER_EDIT;
    if (setsLimit) maxInputTokens = compile(request, config).inputTokens.total - 1;
    const answer = compile({ ...request, maxInputTokens }, config);
    provider.nextCalls = [...calls];
    const reply = await client.send(complete(answer));
    log.push({ answer, body: provider.last.body, wire: JSON.stringify(provider.last.body) });
    messages.push(...reply.messages, ...(calls.length > 0 ? client.results(reply.calls, `Result ${index}.`) : []));
  }
  return log;
}

const MARK_FIELDS = {
  anthropic: 'cache_control',
  bedrock: 'cachePoint',
  openai: 'prompt_cache_breakpoint',
  responses: 'prompt_cache_breakpoint',
};
const offered = ({ body }) =>
  valuesOf('name', [body.tools, body.toolConfig]).filter((name) => TOOLS.some((tool) => tool.name === name));

function checkLog(t, api, log, phases = PROMPT.phases) {
  const each = (read) => log.map(read);
  const from = (first) => STEPS.map((_step, index) => index >= first);
  const enabled = STEPS.map(({ phase }) => phases.find(({ name }) => name === phase).toolsEnabled);
  t.strictSame(each(offered), enabled, "each call offers its phase's tools");
  t.strictSame(
    each(({ wire }) => wire.includes('Show a parcel.')),
    from(STEPS.findIndex((step) => step.editsTag)),
    'the edit arrives',
  );
  t.strictSame(
    each(({ wire }) => wire.match(/minute \d+/g)),
    STEPS.map((_step, index) => [`minute ${index}`]),
    'only the live turn text arrives',
  );
  t.ok(
    STEPS.every((_step, index) => !STEPS[index - 1]?.calls || log[index].wire.includes(`Result ${index - 1}.`)),
    'the model gets each result',
  );
  const cutAt = STEPS.findIndex((step) => step.setsLimit);
  t.strictSame(
    each(({ wire }) => !wire.includes('Question 0')).slice(0, cutAt + 2),
    from(cutAt).slice(0, cutAt + 2),
    'the first turn is cut',
  );
  if (api === 'gemini') return;
  t.ok(
    log.slice(1).every(({ body }) => valuesOf(MARK_FIELDS[api], body).length >= 2),
    'marks arrive',
  );
  if (api !== 'anthropic' && api !== 'bedrock') return;
  t.strictSame(
    each(({ wire }) => wire.includes('drop_block')),
    from(1),
    'the binding is lifted from the first thinking on',
  );
}

for (const [offset, api] of APIS.entries()) {
  const [model] = MODELS[api];

  t.test(`${api}: a tool loop through the provider's SDK`, async (t) => {
    for (const [index, placement] of PLACEMENTS.entries()) {
      const chat = [CHATS.none, CHATS.example, CHATS.reminder, CHATS.around][index];
      checkLog(t, api, await converse(official[api], { format: api, model, chat, turn: turnAt(placement) }));
    }
    for (const older of MODELS[api].slice(1).slice(-2))
      await t.resolves(converse(official[api], { format: api, model: older, cacheTtl: '1h', turn: turnAt() }), older);
  });

  for (const [version, sdk] of [
    [6, ai6],
    [7, ai7],
  ]) {
    t.test(`${api}: a tool loop through version ${version} of the AI SDK`, async (t) => {
      const turn = turnAt(PLACEMENTS[(offset + version) % PLACEMENTS.length]);
      // Else OpenAI's package sends references to stored items, which hide their pairing.
      const providerOptions = { 'ai-sdk': { providerOptions: { openai: { store: false } } } };
      const client = aiSdkClient(sdk, api, provider.url);
      // Without an active tool, Bedrock's package takes every call and result out of the history.
      const phases =
        api === 'bedrock'
          ? PROMPT.phases.with(-1, { ...PROMPT.phases.at(-1), toolsEnabled: ['stock'] })
          : PROMPT.phases;
      checkLog(t, api, await converse(client, { format: 'ai-sdk', model, turn, providerOptions, phases }), phases);
    });
  }
}

for (const api of ['anthropic', 'bedrock']) {
  t.test(`${api}: without model, thinking is refused once the prompt has changed`, async (t) => {
    const [model] = MODELS[api];
    let warnings;
    const complete = (answer) => {
      warnings = answer.warnings.map(({ code }) => code);
      const { request } = compile({ format: api, model, prompt: '', tools: TOOLS });
      return { model, request: { ...request, ...answer.request } };
    };
    const phases = PROMPT.phases.map(({ toolsEnabled: _names, ...phase }) => phase);
    const play = (steps) => converse(official[api], { format: api, tools: undefined, phases }, { steps, complete });

    await t.resolves(play(STEPS.slice(0, 4)), 'a history that only grows is taken');
    await t.rejects(play(STEPS.slice(0, 5)), { message: /thinking is bound/ });
    t.strictSame(warnings, ['model_not_given']);
  });
}

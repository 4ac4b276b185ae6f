// The smallest requests in which authored text or an option meets a rule that few histories touch.
import Anthropic from '@anthropic-ai/sdk';
import * as ai from 'ai';
import t from 'tap';
import { compile, Problem } from '../../src/index.ts';
import { PLACEMENTS } from '../compiler/histories.js';
import { aiSdkClient } from './ai-sdk-client.js';
import { APIS, CHATS, MODELS, TOOLS, turnAt } from './calls.js';
import { startProvider } from './fake/provider.js';
import { officialClients } from './official-clients.js';
import { BINDING_BETA } from './rules/claude.js';

const provider = await startProvider(t);
const official = officialClients(provider.url);

const hi = { role: 'user', content: 'Hi.' };
const assistant = (...content) => ({ role: 'assistant', content });
const text = { type: 'text', text: 'Hello.' };

const answerTo = (api, fields) =>
  compile({ format: api, model: MODELS[api][0], prompt: 'Rules.', state: { now: 'noon' }, ...fields });

function accepts(name, api, fields) {
  const client = fields.format === 'ai-sdk' ? aiSdkClient(ai, api, provider.url) : official[api];
  t.test(`${fields.format === 'ai-sdk' ? `ai-sdk for ${api}` : api}: ${name}`, async (t) => {
    await t.resolves(client.send(answerTo(api, fields)));
  });
}

/** For a fault of the prompt's author, which promptc may mend or refuse, but not pass on. */
function acceptsOrRefuses(name, api, fields) {
  t.test(`${api}: ${name}`, async (t) => {
    try {
      await official[api].send(answerTo(api, fields));
      t.pass('accepted');
    } catch (error) {
      t.type(error, Problem, error.message);
    }
  });
}

for (const api of APIS) {
  const messages = [official[api].user('Hi.')];
  acceptsOrRefuses('a chat that opens with a greeting', api, {
    messages,
    chat: [{ role: 'assistant', content: 'Welcome.' }],
  });
  accepts('turn text that comes out blank', api, { messages, turn: '{{#if late}}Hurry.{{/if}} ' });
  acceptsOrRefuses('a chat entry that comes out blank', api, {
    messages,
    chat: [
      { role: 'user', content: '{{#if late}}Hurry.{{/if}}' },
      { role: 'assistant', content: 'Yes.' },
    ],
  });
  acceptsOrRefuses('a tool with an empty schema', api, { messages, tools: [{ name: 'any', parameters: {} }] });
  accepts("examples, and the caller's leading system message", api, {
    format: 'ai-sdk',
    chat: CHATS.example,
    messages: [{ role: 'system', content: 'Be brief.' }, hi],
    providerOptions: { 'ai-sdk': { allowSystemInMessages: true } },
  });
}

const search = { type: 'server_tool_use', id: 'srvtoolu_1', name: 'web_search', input: {} };
const compacted = [assistant({ type: 'compaction', content: 'So far.', signature: 'c2ln' }), hi];
const HISTORIES = {
  'a signed compaction block': compacted,
  'a signed compaction block in the user turn': [{ role: 'user', content: [...compacted[0].content, text] }],
  "the caller's system message at the end": [hi, { role: 'system', content: 'Be brief.' }],
  'a paused server tool': [hi, assistant(search)],
  'a server tool that waits for a result': [
    hi,
    assistant(search, { type: 'tool_use', id: '1', name: 'orders', input: {} }),
    { role: 'user', content: [{ type: 'tool_result', tool_use_id: '1', content: 'Found.' }] },
  ],
};
for (const [name, messages] of Object.entries(HISTORIES)) {
  for (const placement of PLACEMENTS)
    accepts(`${name}, and turn text ${placement}`, 'anthropic', { messages, turn: turnAt(placement) });
  for (const chat of ['example', 'reminder', 'request'])
    accepts(`${name}, and the chat "${chat}"`, 'anthropic', { messages, chat: CHATS[chat] });
}

const thought = (bedrock) => [hi, assistant({ type: 'reasoning', text: '', providerOptions: { bedrock } }, text), hi];
accepts('redacted thinking', 'bedrock', { format: 'ai-sdk', messages: thought({ redactedContent: 'c2ln' }) });
accepts("signed thinking, and the caller's reasoningConfig", 'bedrock', {
  format: 'ai-sdk',
  messages: thought({ signature: 'c2ln' }),
  providerOptions: { 'ai-sdk': { providerOptions: { bedrock: { reasoningConfig: { type: 'adaptive' } } } } },
});

const call = { toolCallId: '1', toolName: 'orders' };
t.test(
  "ai-sdk for bedrock: a phase without tools is refused, since the package would drop the history's calls",
  async (t) => {
    const fields = {
      format: 'ai-sdk',
      tools: TOOLS,
      phases: [{ name: 'closing', append: 'Say goodbye.', toolsEnabled: [] }],
      messages: [
        hi,
        assistant(text, { type: 'tool-call', ...call, input: {} }),
        { role: 'tool', content: [{ type: 'tool-result', ...call, output: { type: 'text', value: 'Found.' } }] },
      ],
    };
    t.throws(() => answerTo('bedrock', fields), { code: 'unsupported_setting', message: /Keep one tool enabled/ });
  },
);

t.test("anthropic: the binding's header leaves the caller's betas in force", async (t) => {
  const messages = [hi, assistant({ type: 'thinking', thinking: '', signature: 'c2ln' }, text), hi];
  const betas = ['compact-2026-09-04'];
  const { request, headers } = answerTo('anthropic', { messages, providerOptions: { anthropic: { betas } } });
  const client = new Anthropic({ baseURL: provider.url, apiKey: 'dummy', authToken: null, maxRetries: 0 });
  await client.beta.messages.create(request, { headers });
  t.strictSame(new Set(provider.last.headers['anthropic-beta'].split(/,\s*/)), new Set([...betas, BINDING_BETA]));
});

t.test(
  "ai-sdk for anthropic: without a prompt, turn text beside the caller's system message stays in place",
  async (t) => {
    const answer = answerTo('anthropic', {
      format: 'ai-sdk',
      prompt: '',
      turn: turnAt('afterUserAsSystem'),
      messages: [hi, { role: 'system', content: 'Be brief.' }],
      providerOptions: { 'ai-sdk': { allowSystemInMessages: true } },
    });
    await aiSdkClient(ai, 'anthropic', provider.url).send(answer);
    t.equal(provider.last.body.system, undefined);
  },
);

import * as anthropic6 from '@ai-sdk/anthropic';
import * as openai6 from '@ai-sdk/openai';
import * as ai6 from 'ai';
import * as ai7 from 'ai-7';
import * as anthropic7 from 'anthropic-for-ai-7';
import * as openai7 from 'openai-for-ai-7';
import t from 'tap';
import { startModel } from '../../examples/backend/stand-in-model.mjs';
import { parseReply } from '../../src/client/index.ts';
import { sdkModel } from '../providers/ai-sdk-client.js';
import { APIS, CLOSED_SCHEMA, MODELS } from '../providers/calls.js';
import { startProvider } from '../providers/fake/provider.js';
import { enabling } from '../support/api.js';
import { behindGateway } from './support.js';

const provider = await startProvider(t);
const { ok, open, cutOff, turn } = await behindGateway(t);
const promptc = open(t);
const options = { baseURL: provider.url, apiKey: 'dummy' };

const PHASES = [
  { name: 'ask', when: { verified: false }, append: 'ASK WHO IT IS.', toolsEnabled: ['verify'] },
  { name: 'serve', when: { verified: true }, append: 'SERVE THEM.', toolsEnabled: ['refund'] },
];
await ok('PUT', '/v1/prompts/support', {
  prompt: 'You help.\nNote: {{system_message}}',
  format: 'anthropic',
  model: 'claude-sonnet-4-5',
  turn: 'LIVE DATA.',
  guidanceTools: ['verify'],
  tools: [{ name: 'verify', description: 'STORED WORDS.' }, { name: 'refund' }],
  phases: PHASES,
});
await ok('PUT', '/v1/prompts/toolless', { prompt: 'You help.', phases: PHASES });
await ok('PUT', '/v1/prompts/extract', {
  prompt: 'Extract.',
  model: 'gpt-4o',
  outputSchema: CLOSED_SCHEMA,
  settings: { temperature: 0.2, maxOutputTokens: 77 },
  providerOptions: { 'ai-sdk': { seed: 7, providerOptions: { openai: { user: 'stored', store: true } } } },
});

for (const [version, sdk, { createAnthropic }, { createOpenAI }] of [
  [6, ai6, anthropic6, openai6],
  [7, ai7, anthropic7, openai7],
]) {
  const ofVersion = { anthropic: createAnthropic(options), responses: createOpenAI(options) };
  const modelFor = (api) => ofVersion[api]?.(MODELS[api][0]) ?? sdkModel(api, provider.url, MODELS[api][0]);
  const wrapped = (model, ...request) => sdk.wrapLanguageModel({ model, middleware: promptc.middleware(...request) });
  const toolsThat = (execute) =>
    Object.fromEntries(
      ['verify', 'refund', 'spare'].map((name) => [
        name,
        sdk.tool({
          description: `Code ${name}.`,
          inputSchema: sdk.jsonSchema({ type: 'object', properties: {} }),
          execute,
        }),
      ]),
    );

  await t.test(`version ${version}`, async (t) => {
    for (const api of APIS) {
      await t.test(`each step of a tool loop is compiled, for ${api}`, async (t) => {
        const [state, sent, answers] = [{ verified: false }, [], []];
        const request = () => ({ promptRef: { name: 'support' }, state });
        provider.nextCalls.push('verify');
        const { text } = await sdk.generateText({
          model: wrapped(modelFor(api), request, {
            onCompile: (answer) => answers.push(answer),
          }),
          prompt: 'Refund A-1.',
          tools: toolsThat(() => ((state.verified = true), { _system_message: 'BE KIND.' })),
          stopWhen: sdk.stepCountIs(5),
          maxRetries: 0,
          onStepFinish: () => void sent.push(JSON.stringify(provider.last.body)),
        });
        t.match(text, /^Reply/);
        const found = (body) =>
          [...new Set(body.match(/ASK WHO|SERVE THEM|LIVE DATA|STORED WORDS|Code \w+|Note: BE KIND/g))].sort((a, b) =>
            a.localeCompare(b),
          );
        t.strictSame(sent.map(found), [
          ['ASK WHO', 'LIVE DATA', 'STORED WORDS'],
          ['Code refund', 'LIVE DATA', 'Note: BE KIND', 'SERVE THEM'],
        ]);
        t.match(answers, [{ model: MODELS[api][0], phases: ['ask'] }, { phases: ['serve'] }]);
      });
    }

    await t.test("the SDK's tools stand in where the prompt has none", async (t) => {
      const model = createOpenAI(options).chat('gpt-4o');
      for (const [request, names] of [
        [{ promptRef: { name: 'toolless' }, state: { verified: true } }, ['refund']],
        [{ prompt: 'P', phases: PHASES, state: { verified: false } }, ['verify']],
        [{ promptRef: { name: 'extract' } }, ['verify', 'refund', 'spare']],
        [{ prompt: 'P', tools: [] }, undefined],
      ]) {
        let counted;
        const onCompile = ({ inputTokens }) => (counted = inputTokens.tools > 0);
        await sdk.generateText({
          model: wrapped(model, request, { onCompile }),
          prompt: 'Hi',
          tools: toolsThat(),
          maxRetries: 0,
        });
        t.strictSame([provider.last.body.tools?.map((tool) => tool.function.name), counted], [names, !!names]);
      }
    });

    await t.test('a tool that the phase withholds does not run, though the model calls it', async (t) => {
      const model = wrapped(createOpenAI(options).chat('gpt-4o'), {
        promptRef: { name: 'support' },
        state: { verified: false },
      });
      const streaming = sdk.wrapLanguageModel({
        model: createOpenAI(options).chat('gpt-4o'),
        middleware: [
          promptc.middleware({ promptRef: { name: 'toolless' }, state: { verified: false } }),
          sdk.simulateStreamingMiddleware(),
        ],
      });
      for (const call of [
        (args) => sdk.generateText({ model, ...args }),
        (args) => sdk.streamText({ model: streaming, ...args }),
      ]) {
        const ran = [];
        provider.nextCalls.push('verify', 'refund');
        const tools = toolsThat((_input, { toolCallId }) => ran.push(toolCallId.at(-1)));
        const result = await call({ prompt: 'Refund A-1.', tools, stopWhen: sdk.stepCountIs(5) });
        t.match(await result.text, /^Reply/, 'the loop goes on');
        t.strictSame(ran, ['0']);
        const results = provider.last.body.messages.filter(({ role }) => role === 'tool').map(({ content }) => content);
        t.match(results.sort(), [/^1$/, /unavailable tool 'not_offered_refund'/]);
      }
    });

    await t.test("the SDK's own narrowing beside a phase", async (t) => {
      const call = (name, args) => {
        const model = wrapped(createOpenAI(options).chat('gpt-4o'), { promptRef: { name }, state: { verified: true } });
        return sdk.generateText({ model, prompt: 'Hi', tools: toolsThat(), ...args });
      };
      for (const [activeTools, names] of [
        [['refund', 'spare'], ['refund']],
        [[], undefined],
      ]) {
        await call('support', { activeTools });
        t.strictSame(
          provider.last.body.tools?.map((tool) => tool.function.name),
          names,
        );
        await t.rejects(call('toolless', { activeTools }), {
          code: 'unknown_tool',
          message: /If activeTools leaves it out/,
        });
      }
      const toolChoice = { type: 'tool', toolName: 'verify' };
      for (const name of ['support', 'toolless']) {
        await t.rejects(call(name, { toolChoice }), {
          code: 'unknown_tool',
          message: /names "verify", which a phase has removed\. [^.]*\.$/,
        });
      }
      await t.rejects(
        call('support', { toolChoice: { type: 'tool', toolName: 'ghost' } }),
        /toolChoice forces "ghost", which this step does not offer/,
      );
    });

    await t.test('each step of a stream is read as a reply of its own', async (t) => {
      const step = (text, ...more) => ({
        stream: sdk.simulateReadableStream({
          chunks: [
            { type: 'text-start', id: 'a' },
            ...[...text].map((delta) => ({ type: 'text-delta', id: 'a', delta })),
            { type: 'text-end', id: 'a' },
            ...more,
            {
              type: 'finish',
              finishReason: { unified: more.length > 0 ? 'tool-calls' : 'stop' },
              usage: { inputTokens: {}, outputTokens: {} },
            },
          ],
        }),
      });
      const steps = [
        step('<answer>One ```</answer>', { type: 'tool-call', toolCallId: 'a', toolName: 'verify', input: '{}' }),
        step('<thinking>PRIVATE <image>a</image></thinking><answer>```\nb\n```\n<image>c</image></answer>'),
      ];
      const model = {
        specificationVersion: 'v3',
        provider: 'scripted',
        modelId: 'm',
        doStream: async () => steps.shift(),
      };
      const result = sdk.streamText({ model, prompt: 'Hi', tools: toolsThat(() => 1), stopWhen: sdk.stepCountIs(5) });
      let shown = '';
      for await (const part of parseReply(result)) shown += part.text ?? `[${part.content}]`;
      t.equal(shown, 'One ``````\nb\n```\n[c]');
    });

    await t.test("the stored schema and settings apply, and the call's own win", async (t) => {
      const request = { promptRef: { name: 'extract' } };
      await sdk.generateText({
        model: wrapped(createOpenAI(options).chat('gpt-4o'), request),
        prompt: 'A-1',
        temperature: 0.9,
        headers: { 'x-own': 'kept' },
        providerOptions: { openai: { user: 'own' } },
      });
      t.hasStrict(provider.last, {
        headers: { 'x-own': 'kept' },
        body: { temperature: 0.9, max_tokens: 77, seed: 7, user: 'own', store: true },
      });
      t.strictSame(provider.last.body.response_format.json_schema.schema, CLOSED_SCHEMA);

      const schema = {
        type: 'object',
        properties: { own: { type: 'string' } },
        required: ['own'],
        additionalProperties: false,
      };
      const output = sdk.Output.object({ schema: sdk.jsonSchema(schema) });
      const model = wrapped(createOpenAI(options).chat('gpt-4o'), request);
      await t.rejects(
        sdk.generateText({ model, prompt: 'A-1', output }),
        /No object generated/,
        'the stand-in writes no JSON',
      );
      t.strictSame(provider.last.body.response_format.json_schema.schema, schema);
    });

    await t.test("files, the call's own system text and cache marks reach the provider", async (t) => {
      const content = [
        { type: 'file', mediaType: 'application/pdf', data: new Uint8Array([1, 2, 3]) },
        { type: 'image', image: new URL('https://example.com/a.png') },
      ];
      await sdk.generateText({
        model: wrapped(createAnthropic(options)('claude-sonnet-4-5'), { prompt: 'Ours.' }),
        system: 'Theirs.',
        messages: [{ role: 'user', content }],
        // Nothing is fetched: the URL is the provider's to read.
        experimental_download: async (files) => files.map(() => null),
      });
      t.match(provider.last.body, {
        system: [{ text: 'Ours.', cache_control: { type: 'ephemeral' } }, { text: 'Theirs.' }],
        messages: [{ content: [{ source: { data: 'AQID' } }, { source: { type: 'url' }, cache_control: {} }] }],
      });
    });

    await t.test('a refusal reaches the caller, and no model is called', async (t) => {
      provider.last = undefined;
      const model = wrapped(createOpenAI(options)('gpt-5'), { prompt: '{{name}}', state: {} });
      await t.rejects(sdk.generateText({ model, prompt: 'Hi' }), { code: 'missing_variable' });
      t.equal(provider.last, undefined);
    });

    await t.test('a streamed tool loop goes on while the service is down', async (t) => {
      await cutOff(promptc);
      t.teardown(() => turn('up'));
      const model = createOpenAI({ ...options, baseURL: await startModel() }).chat('gpt-5');
      const result = sdk.streamText({
        model: wrapped(model, { prompt: 'You draw.', features: enabling('builtin/chart') }),
        prompt: 'How was 2026?',
        tools: toolsThat(() => [1, 2, 3, 4]),
        stopWhen: sdk.stepCountIs(5),
      });
      const charts = [];
      for await (const { value } of parseReply(result)) if (value) charts.push(value.data.datasets[0].data);
      t.strictSame(charts, [[1, 2, 3, 4]]);
    });
  });
}

import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import Anthropic from '@anthropic-ai/sdk';
import { BedrockRuntimeClient, ConverseCommand } from '@aws-sdk/client-bedrock-runtime';
import { GoogleGenAI } from '@google/genai';
import { NodeHttpHandler } from '@smithy/node-http-handler';
import OpenAI from 'openai';
import t from 'tap';
import ts from 'typescript';
import { compile } from '../../src/index.ts';
import { HISTORIES, PLACEMENTS, turnAt } from './histories.js';

/** Every placement, with and without a history and a cache breakpoint. */
function requestsFor(format) {
  const base = { prompt: 'Rules 図.\n{{system_message}}', format, guidanceTools: ['orders'] };
  return [
    { ...base, messages: [], workflow: turnAt('afterUserAsUser') },
    { ...base, messages: HISTORIES[format], prompt: '' },
    ...PLACEMENTS.flatMap((placement) =>
      [false, true].map((cacheBreakpoint) => ({
        ...base,
        messages: HISTORIES[format],
        workflow: turnAt(placement),
        cacheBreakpoint,
      })),
    ),
  ].map((request) => compile(request).request);
}

t.test("requests satisfy the SDKs' own types", async (t) => {
  const types = {
    openai: `Pick<import('openai/resources/chat/completions').ChatCompletionCreateParams, 'messages'>`,
    anthropic: `Pick<import('@anthropic-ai/sdk/resources/messages').MessageCreateParams, 'system' | 'messages'>`,
    bedrock: `Pick<import('@aws-sdk/client-bedrock-runtime').ConverseCommandInput, 'system' | 'messages'>`,
    gemini: `{ systemInstruction?: import('@google/genai').Content; contents: import('@google/genai').Content[] }`,
  };
  const lines = Object.entries(types).flatMap(([format, type]) => [
    ...requestsFor(format).map((request) => `(${JSON.stringify(request)}) satisfies ${type};`),
    '// @ts-expect-error The type is not `any`.',
    `({ ${format === 'gemini' ? 'contents' : 'messages'}: [{ role: 1 }] }) satisfies ${type};`,
  ]);
  // The folder is inside the project, so the imports resolve.
  const file = join(t.testdir({ 'requests.mts': lines.join('\n') }), 'requests.mts');
  const options = {
    strict: true,
    skipLibCheck: true,
    module: ts.ModuleKind.NodeNext,
    lib: ['lib.es2023.d.ts'],
    types: [],
  };
  const faults = ts.getPreEmitDiagnostics(ts.createProgram([file], options));
  t.strictSame(
    faults.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, '\n')),
    [],
  );
});

t.test('each SDK sends the request on as it is', async (t) => {
  let received;
  const server = createServer(async (request, response) => {
    received = await json(request);
    response.writeHead(200, { 'content-type': 'application/json', connection: 'close' }).end('{}');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.teardown(() => server.close());

  // With an address, credentials and a region all given, no SDK looks for them anywhere else.
  const [baseURL, apiKey, model] = [`http://127.0.0.1:${server.address().port}`, 'dummy', 'model'];
  const openai = new OpenAI({ baseURL, apiKey, maxRetries: 0 });
  const anthropic = new Anthropic({ baseURL, apiKey, authToken: null, maxRetries: 0 });
  const gemini = new GoogleGenAI({ apiKey, vertexai: false, httpOptions: { baseUrl: baseURL } });
  const bedrock = new BedrockRuntimeClient({
    endpoint: baseURL,
    region: 'us-east-1',
    credentials: { accessKeyId: apiKey, secretAccessKey: apiKey },
    authSchemePreference: ['sigv4'],
    defaultsMode: 'standard',
    maxAttempts: 1,
    requestHandler: new NodeHttpHandler(),
  });

  const senders = {
    openai: (request) => openai.chat.completions.create({ model, ...request }),
    anthropic: (request) => anthropic.messages.create({ model, max_tokens: 1, ...request }),
    bedrock: (request) => bedrock.send(new ConverseCommand({ modelId: model, ...request })),
    gemini: ({ systemInstruction, contents }) =>
      gemini.models.generateContent({ model, contents, config: { systemInstruction } }),
  };
  const otherFields = { openai: { model }, anthropic: { model, max_tokens: 1 }, gemini: { generationConfig: {} } };
  for (const [format, send] of Object.entries(senders)) {
    for (const request of requestsFor(format)) {
      await send(structuredClone(request));
      t.strictSame(received, { ...otherFields[format], ...request }, format);
    }
  }
});

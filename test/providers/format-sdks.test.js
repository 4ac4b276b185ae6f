import { join } from 'node:path';
import t from 'tap';
import ts from 'typescript';
import { compile, toBedrock, toGemini } from '../../src/index.ts';
import { HISTORIES, PLACEMENTS, turnAt } from '../compiler/histories.js';
import { APIS, MODELS } from './calls.js';
import { startProvider } from './fake/provider.js';
import { officialClients } from './official-clients.js';
import { wholeCalls } from './whole-calls.js';

/** Without `model`: every placement, with and without a history and a cache breakpoint. */
function fragmentsFor(format) {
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

const answersFor = (format, api = format) => wholeCalls(format, api).map((request) => compile(request));

const TYPES = `
  type Chat = import('openai/resources/chat/completions').ChatCompletionCreateParamsNonStreaming;
  type Responses = import('openai/resources/responses/responses').ResponseCreateParamsNonStreaming;
  type Messages = import('@anthropic-ai/sdk/resources/messages').MessageCreateParamsNonStreaming;
  type BetaMessages = import('@anthropic-ai/sdk/resources/beta/messages').MessageCreateParamsNonStreaming;
  type Converse = import('@aws-sdk/client-bedrock-runtime').ConverseCommandInput;
  type Gemini = import('@google/genai').GenerateContentParameters;
  type Tools<Tool> = Record<'orders' | 'stock' | 'refund', Tool>;
  type Ai6 = Parameters<typeof import('ai').generateText<Tools<import('ai').Tool>>>[0];
  type Ai7 = Parameters<typeof import('ai-7').generateText<Tools<import('ai-7').Tool>>>[0];
  // The SDK's types are those of the newest API version. The header that promptc answers asks for one that has these.
  type Sampling = { temperature?: number; top_p?: number };
  declare const ai6: Pick<Ai6, 'model'> & { tools: Tools<import('ai').Tool> };
  declare const ai7: Pick<Ai7, 'model'> & { tools: Tools<import('ai-7').Tool> };
  declare const anyMode: import('@google/genai').FunctionCallingConfigMode.ANY;
`;

/** `spread` names a declared object, whose fields the caller adds. */
function check(value, type, spread) {
  // Google's types want a member of an enum where JSON has its text.
  const fields = JSON.stringify(value).slice(1).replace('"mode":"ANY"', '"mode":anyMode');
  return `({ ${spread ? `...${spread},` : ''} ${fields}) satisfies ${type};`;
}

const CHECKS_OF_ANSWER = {
  openai: ({ request }) => check(request, 'Chat'),
  responses: ({ request }) => check(request, 'Responses'),
  anthropic: ({ request, headers = {} }) =>
    check(
      request,
      `${headers['anthropic-beta'] ? 'BetaMessages' : 'Messages'} ${headers['anthropic-version'] ? '& Sampling' : ''}`,
    ),
  bedrock: ({ request, model }) => check({ modelId: model, ...request }, 'Converse'),
  gemini: ({ request, model }) => check(toGemini({ model, request }), 'Gemini'),
};

const CHECKS_OF_FRAGMENT = {
  openai: (request) => check(request, `Pick<Chat, 'messages'>`),
  anthropic: (request) => check(request, `Pick<Messages, 'system' | 'messages'>`),
  bedrock: (request) => check(request, `Pick<Converse, 'system' | 'messages'>`),
  gemini: (request) => check(toGemini({ model: 'model', request }), 'Gemini'),
};

/** Each would pass if its type were `any`. */
const MISFITS = [
  check({ model: 'm', messages: [{ role: 1 }] }, 'Chat'),
  check({ model: 'm', input: [{ role: 1 }] }, 'Responses'),
  check({ model: 'm', max_tokens: 1, messages: [], temperature: 1 }, 'Messages'),
  check({ model: 'm', max_tokens: 1, messages: [{ role: 1 }] }, 'BetaMessages & Sampling'),
  check({ modelId: 'm', messages: [{ role: 1 }] }, 'Converse'),
  check({ model: 'm', contents: [], systemInstruction: 'Rules.' }, 'Gemini'),
  check({ messages: [], activeTools: ['unknown'] }, 'Ai6', 'ai6'),
  check({ messages: [], unknown: 1 }, 'Ai7', 'ai7'),
];

t.test("requests satisfy the SDKs' own types", async (t) => {
  const lines = [
    TYPES,
    ...Object.entries(CHECKS_OF_FRAGMENT).flatMap(([format, checkOf]) => fragmentsFor(format).map(checkOf)),
    ...APIS.flatMap((api) => answersFor(api).map(CHECKS_OF_ANSWER[api])),
    ...APIS.flatMap((api) => answersFor('ai-sdk', api).slice(0, 3)).flatMap(({ request }) => [
      check(request, 'Ai6', 'ai6'),
      check(request, 'Ai7', 'ai7'),
    ]),
    ...MISFITS.map((line) => `// @ts-expect-error\n${line}`),
  ];
  // The folder is inside the project, so the imports resolve.
  const file = join(t.testdir({ 'requests.mts': lines.join('\n') }), 'requests.mts');
  const options = {
    strict: true,
    skipLibCheck: true,
    module: ts.ModuleKind.NodeNext,
    lib: ['lib.es2023.d.ts'],
    types: [],
  };
  const host = { ...ts.createCompilerHost(options), jsDocParsingMode: ts.JSDocParsingMode.ParseNone };
  const program = ts.createProgram([file], options, host);
  const source = program.getSourceFile(file);
  const faults = [...program.getSyntacticDiagnostics(source), ...program.getSemanticDiagnostics(source)];
  t.strictSame(
    faults.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, '\n')),
    [],
  );
});

const provider = await startProvider(t);
const clients = officialClients(provider.url);

t.test('each SDK sends a whole body on as it is, with its headers, and the provider takes it', async (t) => {
  for (const api of APIS) {
    for (const answer of answersFor(api)) {
      await clients[api].send(structuredClone(answer));
      const { model, body, headers } = provider.last;
      // Google's SDK always writes this field.
      const added = api === 'gemini' ? { generationConfig: {} } : {};
      t.strictSame({ model, body }, { model: answer.model, body: { ...added, ...answer.request } }, answer.model);
      if (answer.headers) t.hasStrict(headers, answer.headers);
    }
  }
});

t.test('each SDK sends a request without model on as it is', async (t) => {
  for (const format of Object.keys(CHECKS_OF_FRAGMENT)) {
    const [model] = MODELS[format];
    const others = { openai: { model }, anthropic: { model, max_tokens: 1 }, gemini: { generationConfig: {} } }[format];
    for (const fragment of fragmentsFor(format)) {
      const request = { ...others, ...fragment };
      // These histories hold one block of every kind, and no one model takes them all.
      await clients[format].send({ model, request: structuredClone(request) }).catch(() => {});
      t.strictSame(provider.last.body, request, format);
    }
  }
});

t.test("Bedrock's binary fields arrive once encoded, from bytes or from base64", async (t) => {
  const contentWith = (bytes) => [{ image: { format: 'png', source: { bytes } } }, { text: 'What is it?' }];
  const input = { bytes: 'not base64' };
  const history = (bytes) => [
    { role: 'user', content: contentWith(bytes) },
    { role: 'assistant', content: [{ toolUse: { toolUseId: 'a', name: 'orders', input } }] },
    { role: 'user', content: [{ toolResult: { toolUseId: 'a', content: [{ json: input }, ...contentWith(bytes)] } }] },
  ];
  const call = {
    prompt: 'P',
    model: MODELS.bedrock[0],
    format: 'bedrock',
    tools: [{ name: 'orders' }],
    cacheBreakpoint: false,
  };
  for (const bytes of [new Uint8Array([1, 2, 3]), 'AQID']) {
    await clients.bedrock.send(compile({ ...call, messages: history(bytes) }));
    t.strictSame(provider.last.body.messages, history('AQID'));
  }
  t.throws(() => toGemini(compile(call)), /in the bedrock format/);
  t.throws(
    () => toBedrock(compile({ prompt: 'P', format: 'bedrock', messages: [] })),
    /Give the compile or its prompt a model/,
  );
});

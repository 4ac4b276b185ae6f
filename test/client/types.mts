// Compiled by types.test.js against the built declarations, and never run.
import type Anthropic from '@anthropic-ai/sdk';
import { ConverseCommand, ConverseStreamCommand, type Message } from '@aws-sdk/client-bedrock-runtime';
import type { Content, GoogleGenAI } from '@google/genai';
import * as ai from 'ai';
import type OpenAI from 'openai';
import { compile, type CompileRequest, type CompileResult } from 'promptc';
import { createClient, parseReply, toBedrock, toGemini } from 'promptc/client';

declare const openai: OpenAI, anthropic: Anthropic, gemini: GoogleGenAI;
declare const model: Parameters<typeof ai.wrapLanguageModel>[0]['model'];
declare const chat: OpenAI.ChatCompletionMessageParam[], items: OpenAI.Responses.ResponseInputItem[];
declare const claude: Anthropic.MessageParam[], beta: Anthropic.Beta.BetaMessageParam[];
declare const converse: Message[], contents: Content[], modelMessages: ai.ModelMessage[];
declare const anyRequest: CompileRequest;
interface State {
  user: string;
}
declare const state: State;

const promptc = createClient({ url: 'http://127.0.0.1:3000', key: 'key' });
const promptRef = { name: 'support' };
const tools = { orders: ai.tool({ inputSchema: ai.jsonSchema<{ id: string }>({}) }) };

export async function openAi(): Promise<void> {
  const { request } = await promptc.compile({ promptRef, state, messages: chat });
  chat.push((await openai.chat.completions.create(request)).choices[0]!.message);
  for await (const { choices } of await openai.chat.completions.create({ ...request, stream: true }))
    console.log(choices);
  openai.chat.completions.stream(request);
  await openai.chat.completions.create(compile({ promptRef }).request);

  const literal = compile({ prompt: 'P', messages: [{ role: 'user', content: [{ type: 'text', text: 'Hi' }] }] });
  await openai.chat.completions.create({ model: 'gpt-5', ...literal.request });
  // @ts-expect-error It has no model.
  await openai.chat.completions.create(literal.request);
  // @ts-expect-error It is another provider's.
  await anthropic.messages.create(request);

  const responses = await promptc.compile({ promptRef, format: 'responses', messages: items });
  console.log((await openai.responses.create(responses.request)).output_text);
  openai.responses.stream(responses.request);
}

export async function claudeCalls(): Promise<void> {
  const { request, headers } = await promptc.compile({ promptRef, format: 'anthropic', messages: claude });
  claude.push({ role: 'assistant', content: (await anthropic.messages.create(request, { headers })).content });
  anthropic.messages.stream(request, { headers });
  await anthropic.beta.messages.create(compile({ promptRef, format: 'anthropic', messages: beta }).request);
  await anthropic.messages.create(
    compile({ promptRef, format: 'anthropic', messages: [{ role: 'user', content: 'Hi' }] }).request,
  );
  const fragment = compile({ prompt: 'P', format: 'anthropic', messages: claude }).request;
  await anthropic.messages.create({ model: 'claude-sonnet-4-5', max_tokens: 1, ...fragment });
  // @ts-expect-error They are another provider's.
  await promptc.compile({ promptRef, format: 'anthropic', messages: chat });
}

export async function throughHelpers(): Promise<unknown> {
  const forGemini = toGemini(await promptc.compile({ promptRef, format: 'gemini', messages: contents }));
  await gemini.models.generateContent(forGemini);
  await gemini.models.generateContentStream(forGemini);
  const forBedrock = toBedrock(await promptc.compile({ promptRef, format: 'bedrock', messages: converse }));
  // @ts-expect-error The helper's result has a type.
  await gemini.models.generateContent(forBedrock);
  return [new ConverseCommand(forBedrock), new ConverseStreamCommand(forBedrock)];
}

export async function aiSdk(): Promise<void> {
  const { request } = await promptc.compile({ promptRef, format: 'ai-sdk', messages: modelMessages });
  await ai.generateText({ model, tools, ...request });
  const wrapped = ai.wrapLanguageModel({ model, middleware: promptc.middleware({ promptRef, state }) });
  for await (const part of parseReply(ai.streamText({ model: wrapped, tools, prompt: 'Hi' })))
    console.log(part.type === 'text' ? part.text : part.value);
  // @ts-expect-error The history is the SDK's to give.
  promptc.middleware({ promptRef, messages: modelMessages });
}

export async function asBefore(): Promise<CompileResult[]> {
  const call = { promptRef, state, format: 'anthropic', messages: claude } as const;
  console.log((await promptc.verify({ ...call, reply: 'Hi' })).parts);
  console.log((await promptc.lint(call)).stale);
  // @ts-expect-error There is no such field.
  await promptc.compile({ promptRef, stat: {} });
  // @ts-expect-error A prompt alone gives no request.
  console.log(compile({ prompt: 'P' }).request.messages);
  const plain: Record<string, unknown>[] = [];
  return [
    compile(anyRequest),
    compile(call),
    compile({ promptRef, messages: chat }),
    compile({ promptRef, messages: claude }),
    compile({ prompt: 'P', format: 'gemini', messages: plain }),
  ];
}

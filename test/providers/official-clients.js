// What a backend does with each provider's own SDK. `send` takes a compile's answer, and gives the messages to add to
// the history and the calls among them. `user` and `results` make the backend's own messages.
import Anthropic from '@anthropic-ai/sdk';
import { BedrockRuntimeClient, ConverseCommand } from '@aws-sdk/client-bedrock-runtime';
import { GoogleGenAI } from '@google/genai';
import { NodeHttpHandler } from '@smithy/node-http-handler';
import OpenAI from 'openai';
import { toBedrock, toGemini } from '../../src/index.ts';

const apiKey = 'dummy';
const user = (content) => ({ role: 'user', content });

/** With an address, credentials and a region all given, no SDK looks for them anywhere else. */
export function officialClients(baseURL) {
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

  return {
    anthropic: {
      async send({ request, headers }) {
        const { role, content } = await anthropic.messages.create(request, { headers });
        return { messages: [{ role, content }], calls: content.filter(({ type }) => type === 'tool_use') };
      },
      user,
      results: (calls, content) => [user(calls.map(({ id }) => ({ type: 'tool_result', tool_use_id: id, content })))],
    },

    bedrock: {
      async send({ request, model }) {
        const { output } = await bedrock.send(new ConverseCommand(toBedrock({ model, request })));
        return { messages: [output.message], calls: output.message.content.flatMap(({ toolUse }) => toolUse ?? []) };
      },
      user: (text) => user([{ text }]),
      results: (calls, text) => [
        user(calls.map(({ toolUseId }) => ({ toolResult: { toolUseId, content: [{ text }] } }))),
      ],
    },

    openai: {
      async send({ request, headers }) {
        const [{ message }] = (await openai.chat.completions.create(request, { headers })).choices;
        return { messages: [message], calls: message.tool_calls ?? [] };
      },
      user,
      results: (calls, content) => calls.map(({ id }) => ({ role: 'tool', tool_call_id: id, content })),
    },

    responses: {
      async send({ request, headers }) {
        const { output } = await openai.responses.create(request, { headers });
        return { messages: output, calls: output.filter(({ type }) => type === 'function_call') };
      },
      user,
      results: (calls, output) => calls.map(({ call_id }) => ({ type: 'function_call_output', call_id, output })),
    },

    gemini: {
      async send({ request, model }) {
        const reply = await gemini.models.generateContent(toGemini({ model, request }));
        return { messages: [reply.candidates[0].content], calls: reply.functionCalls ?? [] };
      },
      user: (text) => ({ role: 'user', parts: [{ text }] }),
      results: (calls, output) => [
        {
          role: 'user',
          parts: calls.map(({ id, name }) => ({ functionResponse: { id, name, response: { output } } })),
        },
      ],
    },
  };
}

import { createAmazonBedrock } from '@ai-sdk/amazon-bedrock';
import { createAnthropic } from '@ai-sdk/anthropic';
import { createGoogleGenerativeAI } from '@ai-sdk/google';
import { createOpenAI } from '@ai-sdk/openai';
import { TOOLS } from './calls.js';

globalThis.AI_SDK_LOG_WARNINGS = false;

/** Like an official client, for `sdk`, which is one version of the AI SDK. `api` picks the provider's package. */
export function aiSdkClient(sdk, api, baseURL) {
  const options = { baseURL, apiKey: 'dummy' };
  const modelOf = {
    anthropic: () => createAnthropic(options),
    bedrock: () => createAmazonBedrock({ ...options, region: 'us-east-1' }),
    openai: () => (id) => createOpenAI(options).chat(id),
    responses: () => createOpenAI(options),
    gemini: () => createGoogleGenerativeAI(options),
  }[api]();
  const tools = Object.fromEntries(
    TOOLS.map(({ name, description, parameters = { type: 'object', properties: {} } }) => [
      name,
      sdk.tool({ description, inputSchema: sdk.jsonSchema(parameters) }),
    ]),
  );

  return {
    async send({ request, model, headers }) {
      const reply = await sdk.generateText({ model: modelOf(model), tools, headers, maxRetries: 0, ...request });
      return { messages: reply.response.messages, calls: reply.toolCalls };
    },
    user: (content) => ({ role: 'user', content }),
    results: (calls, value) => [
      {
        role: 'tool',
        content: calls.map(({ toolCallId, toolName }) => ({
          type: 'tool-result',
          toolCallId,
          toolName,
          output: { type: 'text', value },
        })),
      },
    ],
  };
}

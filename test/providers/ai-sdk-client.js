import { createAmazonBedrock } from '@ai-sdk/amazon-bedrock';
import { createAnthropic } from '@ai-sdk/anthropic';
import { createGoogleGenerativeAI } from '@ai-sdk/google';
import { createOpenAI } from '@ai-sdk/openai';
import { TOOLS } from './calls.js';

globalThis.AI_SDK_LOG_WARNINGS = false;

/** `api` picks the provider's package. */
export function sdkModel(api, baseURL, id) {
  const options = { baseURL, apiKey: 'dummy' };
  return {
    anthropic: () => createAnthropic(options)(id),
    bedrock: () => createAmazonBedrock({ ...options, region: 'us-east-1' })(id),
    openai: () => createOpenAI(options).chat(id),
    responses: () => createOpenAI(options)(id),
    gemini: () => createGoogleGenerativeAI(options)(id),
  }[api]();
}

/** Like an official client, for `sdk`, which is one version of the AI SDK. */
export function aiSdkClient(sdk, api, baseURL) {
  const tools = Object.fromEntries(
    TOOLS.map(({ name, description, parameters = { type: 'object', properties: {} } }) => [
      name,
      sdk.tool({ description, inputSchema: sdk.jsonSchema(parameters) }),
    ]),
  );

  return {
    async send({ request, model, headers }) {
      const reply = await sdk.generateText({
        model: sdkModel(api, baseURL, model),
        tools,
        headers,
        maxRetries: 0,
        ...request,
      });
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

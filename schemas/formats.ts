// What the API says of each provider's format. The code that reads and writes them is in src/compiler/formats/.
import { z } from 'zod';
import { AnyObject } from './common.js';
import { isJsonObject } from './json.js';

export const Format = z
  .enum(['openai', 'responses', 'anthropic', 'bedrock', 'gemini', 'ai-sdk'])
  .meta({ id: 'Format', description: "A provider's shape for messages." });
export type Format = z.infer<typeof Format>;

const messages = z.array(AnyObject);
const ttl = z.literal('1h').optional();

export const OpenAiRequest = z
  .looseObject({ messages })
  .meta({ id: 'OpenAiRequest', description: 'A Chat Completions body.' });
export type OpenAiRequest = z.infer<typeof OpenAiRequest>;

export const ResponsesRequest = z
  .looseObject({ input: messages })
  .meta({ id: 'ResponsesRequest', description: 'A Responses body.' });
export type ResponsesRequest = z.infer<typeof ResponsesRequest>;

export const AnthropicRequest = z
  .looseObject({
    system: z
      .array(
        z
          .object({
            type: z.literal('text'),
            text: z.string(),
            cache_control: z.object({ type: z.literal('ephemeral'), ttl }).optional(),
          })
          .meta({ id: 'AnthropicSystemBlock', description: 'A block of system text.' }),
      )
      .optional(),
    messages,
  })
  .meta({ id: 'AnthropicRequest', description: 'A Messages body.' });
export type AnthropicRequest = z.infer<typeof AnthropicRequest>;

export const BedrockRequest = z
  .looseObject({
    system: z
      .array(
        z.union([
          z.object({ text: z.string() }).meta({ id: 'BedrockText', description: 'A block of system text.' }),
          z
            .object({ cachePoint: z.object({ type: z.literal('default'), ttl }) })
            .meta({ id: 'BedrockCachePoint', description: 'A cache mark.' }),
        ]),
      )
      .optional(),
    messages,
  })
  .meta({ id: 'BedrockRequest', description: 'A Converse body.' });
export type BedrockRequest = z.infer<typeof BedrockRequest>;

export const GeminiRequest = z
  .looseObject({
    systemInstruction: z.object({ parts: z.array(z.object({ text: z.string() })) }).optional(),
    contents: messages,
  })
  .meta({ id: 'GeminiRequest', description: 'A generateContent body.' });
export type GeminiRequest = z.infer<typeof GeminiRequest>;

export const AiSdkRequest = z
  .looseObject({
    system: z
      .array(
        z
          .object({ role: z.literal('system'), content: z.string(), providerOptions: AnyObject.optional() })
          .meta({ id: 'AiSdkSystemMessage', description: 'A message of system text.' }),
      )
      .optional(),
    messages,
  })
  .meta({ id: 'AiSdkRequest', description: "Arguments for the AI SDK's `generateText`." });
export type AiSdkRequest = z.infer<typeof AiSdkRequest>;

export const ProviderRequest = z
  .union([OpenAiRequest, ResponsesRequest, AnthropicRequest, BedrockRequest, GeminiRequest, AiSdkRequest])
  .meta({
    id: 'ProviderRequest',
    description: 'The HTTP body for the provider in `format`. Without `model`, only its system text and messages.',
  });
export type ProviderRequest = z.infer<typeof ProviderRequest>;

/** Described as any object: four of the bodies fit each other's schemas, so a client would read them all as the first. */
export const AnyProviderRequest = z.custom<ProviderRequest>(isJsonObject).meta({
  ...AnyObject.meta(),
  description: 'The HTTP body for the provider in `format`, as `ProviderRequest` describes it. Pass it on as it is.',
});

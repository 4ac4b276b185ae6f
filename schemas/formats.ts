// What the API says of each provider's format. The code that reads and writes them is in src/compiler/formats/.
import { z } from 'zod';
import { AnyObject } from './common.js';

export const Format = z.enum(['openai', 'anthropic', 'bedrock', 'gemini']);
export type Format = z.infer<typeof Format>;

const messages = z.array(AnyObject);

export const OpenAiRequest = z
  .object({ messages })
  .meta({ id: 'OpenAiRequest', description: "The prompt's part of a Chat Completions body." });
export type OpenAiRequest = z.infer<typeof OpenAiRequest>;

export const AnthropicRequest = z
  .object({
    system: z
      .array(
        z.object({
          type: z.literal('text'),
          text: z.string(),
          cache_control: z.object({ type: z.literal('ephemeral') }).optional(),
        }),
      )
      .optional(),
    messages,
  })
  .meta({ id: 'AnthropicRequest', description: "The prompt's part of a Messages body." });
export type AnthropicRequest = z.infer<typeof AnthropicRequest>;

export const BedrockRequest = z
  .object({
    system: z
      .array(
        z.union([z.object({ text: z.string() }), z.object({ cachePoint: z.object({ type: z.literal('default') }) })]),
      )
      .optional(),
    messages,
  })
  .meta({ id: 'BedrockRequest', description: "The prompt's part of a Converse body." });
export type BedrockRequest = z.infer<typeof BedrockRequest>;

export const GeminiRequest = z
  .object({
    systemInstruction: z.object({ parts: z.array(z.object({ text: z.string() })) }).optional(),
    contents: messages,
  })
  .meta({ id: 'GeminiRequest', description: "The prompt's part of a generateContent body." });
export type GeminiRequest = z.infer<typeof GeminiRequest>;

export const ProviderRequest = z
  .union([OpenAiRequest, AnthropicRequest, BedrockRequest, GeminiRequest])
  .meta({ id: 'ProviderRequest', description: "The prompt's part of the HTTP body for the provider in `format`." });
export type ProviderRequest = z.infer<typeof ProviderRequest>;

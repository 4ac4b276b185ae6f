import type { Prompt } from '../schemas/documents.js';
import type { Format } from '../schemas/formats.js';
import type { JsonObject } from '../schemas/json.js';
import { inAnthropicFormat, type ChatMessage, type Conversations } from './conversations.js';
import { NEVER_SEEN } from './prose.js';

/** No real prompt is likely to have one of these names in single braces, which promptc would fill or refuse. */
export const STATE = { holderName: 'the account holder', holderPlan: 'Premium', holderTicket: NEVER_SEEN };

/** Puts the three values of `STATE` into the middle of the text's lines. */
export function templateOf(prompt: string): string {
  const words = prompt.split(' ');
  Object.keys(STATE).forEach((name, index) =>
    words.splice(Math.floor((words.length * (index + 1)) / 4), 0, `{{${name}}}`),
  );
  return words.join(' ');
}

/** The request that each workload makes of a prompt. */
export const WORKLOADS = {
  raw: (prompt: string) => ({ prompt }),
  template: (prompt: string) => ({ prompt: templateOf(prompt), state: STATE }),
  fresh: (prompt: string) => ({ prompt: `${prompt}\nThis conversation has the reference ${NEVER_SEEN}.` }),
  new: (prompt: string) => ({ prompt: prompt.replace(/^ *\S+ /gm, `$&${NEVER_SEEN} `) }),
};

const MODELS: Record<Format, string> = {
  openai: 'gpt-5',
  responses: 'gpt-5',
  anthropic: 'claude-sonnet-4-5',
  bedrock: 'us.anthropic.claude-sonnet-4-5-20250929-v1:0',
  gemini: 'gemini-2.5-flash',
  'ai-sdk': 'claude-sonnet-4-5',
};

/** Named after its format. */
export function storedCall({ policy, tools }: Conversations, format: Format): Prompt {
  const prompt = `${policy}\n\nThe customer has the {{holderPlan}} plan.`;
  return { name: format, prompt, model: MODELS[format], format, tools, maxInputTokens: 16_000 };
}

/** A request for each model call of each conversation. Its last `newCount` messages were never seen before. */
export function conversationRequests(
  { conversations }: Conversations,
  format: 'openai' | 'anthropic',
  newCount = 1,
): object[] {
  const renewed = (message: ChatMessage): ChatMessage => ({
    ...message,
    content: `${message.content ?? ''} ${NEVER_SEEN}`,
  });
  return conversations.flatMap((messages) =>
    messages.flatMap((_, index) => {
      if (messages[index + 1]?.role !== 'assistant') return [];
      const history = messages
        .slice(0, index + 1)
        .map((message, at) => (at > index - newCount ? renewed(message) : message));
      const sent: readonly JsonObject[] = format === 'anthropic' ? inAnthropicFormat(history, '') : history;
      return [{ promptRef: { name: format }, state: { holderPlan: STATE.holderPlan }, messages: sent }];
    }),
  );
}

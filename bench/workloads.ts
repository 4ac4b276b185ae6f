import type { Prompt } from '../schemas/documents.js';
import type { JsonObject } from '../schemas/json.js';
import { inAnthropicFormat, type ChatMessage, type Conversations } from './conversations.js';
import { NEVER_SEEN } from './prose.js';

export const STATE = { name: 'the account holder', plan: 'Premium', ticket: NEVER_SEEN };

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

const MODELS = { openai: 'gpt-5', anthropic: 'claude-sonnet-4-5' };
export type CallFormat = keyof typeof MODELS;

/** Named after its format. */
export function storedCall({ policy, tools }: Conversations, format: CallFormat): Prompt {
  const prompt = `${policy}\n\nThe customer has the {{plan}} plan.`;
  return { name: format, prompt, model: MODELS[format], format, tools, maxInputTokens: 16_000 };
}

/** A request for each model call of each conversation. Its last message was never seen before. */
export function conversationRequests({ conversations }: Conversations, format: CallFormat): object[] {
  const renewed = (message: ChatMessage): ChatMessage => ({ ...message, content: `${message.content} ${NEVER_SEEN}` });
  return conversations.flatMap((messages) =>
    messages.flatMap((last, index) => {
      if (messages[index + 1]?.role !== 'assistant') return [];
      const history = [...messages.slice(0, index), renewed(last)];
      const sent: readonly JsonObject[] = format === 'anthropic' ? inAnthropicFormat(history, '') : history;
      return [{ promptRef: { name: format }, state: { plan: STATE.plan }, messages: sent }];
    }),
  );
}

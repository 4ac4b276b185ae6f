import { z } from 'zod';
import { Tool } from '../schemas/call.js';
import type { JsonObject } from '../schemas/json.js';
import { validate } from '../src/input/validate.js';
import { Prose } from './prose.js';

/** In the shape of OpenAI's Chat Completions. */
export interface ChatMessage extends JsonObject {
  readonly role: 'user' | 'assistant' | 'tool';
  readonly content: string | null;
  readonly tool_calls?: readonly { id: string; function: { name: string; arguments: string } }[];
  readonly tool_call_id?: string;
}

export interface Conversations {
  readonly policy: string;
  readonly tools: Tool[];
  readonly conversations: readonly (readonly ChatMessage[])[];
}

const Message = z.looseObject({
  role: z.enum(['user', 'assistant', 'tool']),
  content: z.string().nullable().default(null),
});
const ConversationsFile = z.object({
  policy: z.string(),
  tools: z.array(Tool).default([]),
  conversations: z.array(z.array(Message)).min(1),
});

export function parseConversations(json: string): Conversations {
  return validate(ConversationsFile, JSON.parse(json)) as Conversations;
}

/** A support agent with 14 tools, and 40 conversations. */
export function generatedConversations(): Conversations {
  const prose = new Prose(5);
  const fields = (count: number, valueOf: () => unknown): JsonObject =>
    Object.fromEntries(Array.from({ length: count }, (_, index) => [`field_${index}`, valueOf()]));
  const tools = Array.from({ length: 14 }, (_, index) => ({
    name: `tool_${index}`,
    description: prose.sentence(),
    parameters: {
      type: 'object',
      properties: fields(prose.between(1, 6), () => ({ type: 'string', description: prose.sentence() })),
    },
  }));
  const toolRound = (id: string): ChatMessage[] => [
    {
      role: 'assistant',
      content: null,
      tool_calls: [
        {
          id,
          function: { name: prose.pick(tools).name, arguments: JSON.stringify(prose.record(2)) },
        },
      ],
    },
    { role: 'tool', tool_call_id: id, content: JSON.stringify(prose.record(prose.between(4, 40))) },
  ];
  const turn = (id: string): ChatMessage[] => [
    { role: 'user', content: prose.speech(prose.between(20, 200)) },
    ...Array.from({ length: Math.max(0, prose.between(-2, 4)) }, (_, round) => toolRound(`${id}_${round}`)).flat(),
    { role: 'assistant', content: prose.text(prose.between(50, 500)) },
  ];
  const conversations = Array.from({ length: 40 }, () =>
    Array.from({ length: prose.between(3, 12) }, (_, index) => turn(`call_${index}`)).flat(),
  );
  return { policy: prose.text(6000), tools, conversations };
}

/** So that another conversation can follow it. */
export function upToLastReply(messages: readonly ChatMessage[]): ChatMessage[] {
  return messages.slice(0, messages.findLastIndex(({ role, tool_calls }) => role === 'assistant' && !tool_calls) + 1);
}

export interface Block extends JsonObject {
  readonly type: string;
}

export interface AnthropicMessage extends JsonObject {
  readonly role: string;
  readonly content: readonly Block[];
}

/** `prefix` keeps its call ids apart from those of other conversations. */
export function inAnthropicFormat(messages: readonly ChatMessage[], prefix: string): AnthropicMessage[] {
  return messages.map(({ role, content, tool_calls: calls = [], tool_call_id: id }) => {
    if (role === 'tool')
      return {
        role: 'user',
        content: [{ type: 'tool_result', tool_use_id: prefix + id, content: content || 'Done.' }],
      };
    const uses = calls.map((call) => ({
      type: 'tool_use',
      id: prefix + call.id,
      name: call.function.name,
      input: JSON.parse(call.function.arguments) as unknown,
    }));
    return { role, content: [...(content ? [{ type: 'text', text: content }] : []), ...uses] };
  });
}

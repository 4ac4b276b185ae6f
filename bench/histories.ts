import type { Format } from '../schemas/formats.js';
import type { JsonObject } from '../schemas/json.js';
import { FORMATS } from '../src/compiler/formats/formats.js';
import { upToLastReply, type ChatMessage, type Conversations } from './conversations.js';

/** The conversations as one, of about that many messages, up to a model call. If they run out, they come again with other ids and text. */
export function longHistory({ conversations }: Conversations, length: number): ChatMessage[] {
  const history: ChatMessage[] = [];
  for (let index = 0; ; index++) {
    for (const message of upToLastReply(conversations[index % conversations.length] ?? [])) {
      if (history.length >= length && message.role === 'assistant') return history;
      const { content, tool_calls: calls, tool_call_id: id } = message;
      history.push({
        ...message,
        content: index < conversations.length ? content : content && `${content} ${index}`,
        ...(calls && { tool_calls: calls.map((call) => ({ ...call, id: `c${index}_${call.id}` })) }),
        ...(id && { tool_call_id: `c${index}_${id}` }),
      });
    }
  }
}

/** What was said in it, without the tools' calls and results, in any provider's shape. It ends with the user. */
export function spokenHistory(corpus: Conversations, format: Format, length: number): JsonObject[] {
  const spoken = longHistory(corpus, 3 * length).filter(({ role, tool_calls }) => role !== 'tool' && !tool_calls);
  return spoken
    .slice(0, spoken.findIndex(({ role }, index) => index >= length && role === 'user') + 1)
    .map(({ role, content }) => FORMATS[format].plainMessage(role as 'user' | 'assistant', content ?? ''));
}

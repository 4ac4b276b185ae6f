import type { Format } from '../api/types';
import { parseObjects, pretty, same, type JsonObject } from '../json';

function messageIn(format: Format, fromUser: boolean, text: string): JsonObject {
  if (format === 'gemini') return { role: fromUser ? 'user' : 'model', parts: [{ text }] };
  return { role: fromUser ? 'user' : 'assistant', content: format === 'bedrock' ? [{ text }] : text };
}

function textOf({ content, parts }: JsonObject): unknown {
  const body = content ?? parts;
  return Array.isArray(body) ? (body[0] as JsonObject | undefined)?.text : body;
}

/** Rewrites a history of plain text for another provider. One that would lose anything on the way stays as typed. */
export function convertMessages(typed: string, from: Format, to: Format): string {
  const converted: JsonObject[] = [];
  for (const message of parseObjects(typed).value ?? []) {
    const [fromUser, text] = [message.role === 'user', textOf(message)];
    if (typeof text !== 'string' || !same(message, messageIn(from, fromUser, text))) return typed;
    converted.push(messageIn(to, fromUser, text));
  }
  return converted.length > 0 ? pretty(converted) : typed;
}

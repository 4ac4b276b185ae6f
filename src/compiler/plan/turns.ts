import { COST, spend } from '../../capacity/effort.js';
import type { Message } from '../formats/message.js';

/** The user speaks, and sends no tool result. */
export function opensTurn({ role, parts }: Message): boolean {
  return role === 'user' && !parts.some(({ type }) => type === 'toolResult');
}

/** The user's messages at which no tool call is still waiting for its result. */
export function turnStarts(messages: readonly Message[]): number[] {
  const starts: number[] = [];
  const calledAt = new Map<unknown, number>();
  messages.forEach((message, index) => {
    const { parts } = message;
    spend((1 + parts.length) * COST.step);
    if (opensTurn(message)) starts.push(index);
    for (const part of parts) {
      if (part.type === 'toolCall') calledAt.set(part.id, index);
      if (part.type !== 'toolResult' || part.id == null) continue;
      const call = calledAt.get(part.id) ?? index;
      while ((starts.at(-1) ?? -1) > call) starts.pop();
    }
  });
  return starts;
}

/** Whether a tool call of the last turn has no result yet, as when the provider is still to run it. */
export function hasOpenCall(messages: readonly Message[]): boolean {
  const open = new Set<unknown>();
  for (const { parts } of messages.slice(messages.findLastIndex(opensTurn) + 1)) {
    spend((1 + parts.length) * COST.step);
    for (const part of parts) {
      if (part.type === 'toolCall') open.add(part.id);
      else if (part.type === 'toolResult') open.delete(part.id);
    }
  }
  return open.size > 0;
}

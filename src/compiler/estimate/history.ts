import { isJsonObject } from '../../../schemas/json.js';
import { COST, spend } from '../../capacity/effort.js';
import { keptWhenShared } from '../../input/shared.js';
import type { Message, Part, Role, ToolCall, ToolResult } from '../formats/message.js';
import type { WholeCall } from '../plan/call.js';
import { opensTurn } from '../plan/turns.js';
import type { Framing } from './framing.js';
import { mediaTokens, sealedTokens } from './media.js';
import { opaqueTokens } from './opaque.js';
import type { Counter } from './texts.js';

export interface HistoryTokens {
  /** For each of the caller's messages. Dropping earlier turns changes none of them. */
  readonly counts: readonly number[];
  /** By index: reasoning that counted only while its turn was the last. */
  readonly lapsed: ReadonlyMap<number, number>;
}

const partTokens = keptWhenShared(({ role, parts }: Message, counter: PartCounter) =>
  parts.map((part) => counter.tokens(part, role)),
);

/** `system` is the framing of a system message that comes first. */
export function historyTokens(call: WholeCall, counter: PartCounter, system: number): HistoryTokens {
  const { framing } = counter;
  const { messages } = call.history;
  const context = call.parameters.options.reasoningContext;
  const keepsReasoning = context === 'all_turns' || (context !== 'current_turn' && framing.keepsReasoning);
  const firstWithReasoning = keepsReasoning ? 0 : messages.findLastIndex(opensTurn);

  // From the end, since the model reads nothing ahead of the last compaction.
  const counts = messages.map(() => 0);
  const lapsed = new Map<number, number>();
  for (let index = messages.length - 1, compacted = false; index >= 0 && !compacted; index--) {
    const message = messages[index] as Message;
    const { role, parts } = message;
    spend((1 + parts.length) * COST.step);
    const inParts = partTokens(message, counter);
    let tokens = index === 0 && role === 'system' ? system : framing.message;
    if (index === 0 && role === 'assistant') tokens += framing.missingOpening;
    let calls = 0;
    for (let at = parts.length - 1; at >= 0 && !compacted; at--) {
      const part = parts[at] as Part;
      if (part.type === 'toolCall') calls++;
      const inPart = inParts[at] as number;
      if (part.type !== 'reasoning' || index >= firstWithReasoning) tokens += inPart;
      else lapsed.set(index, (lapsed.get(index) ?? 0) + inPart);
      compacted = part.type === 'compaction';
    }
    counts[index] = Math.round(tokens + (calls > 1 ? calls * framing.parallelCall : 0));
  }
  return { counts, lapsed };
}

/** Counts as one model would. */
export class PartCounter {
  constructor(
    readonly framing: Framing,
    readonly counter: Counter,
  ) {}

  tokens(part: Part, role: Role): number {
    const { framing, counter } = this;
    switch (part.type) {
      case 'text':
        return counter.value(part.text) + (part.sealed === undefined ? 0 : sealedTokens(part.sealed, framing));
      case 'compaction':
        return counter.value(part.text);
      case 'toolCall':
        return this.#call(part);
      case 'toolResult':
        return this.#result(part, role);
      case 'reasoning':
        // What can be read may be all of it or a summary.
        return Math.max(counter.value(part.text), sealedTokens(part.sealed, framing));
      case 'media':
        return mediaTokens(part, framing);
      case 'mark':
        return 0;
      case 'other':
        return opaqueTokens(part.raw, framing, counter);
    }
  }

  /** A result need not name its tool, so the name that the provider puts on it is counted here, in the same turn. */
  #call({ name, input, sealed }: ToolCall): number {
    const { framing, counter } = this;
    const argumentCount = isJsonObject(input) ? Object.keys(input).length : 1;
    return (
      framing.call +
      counter.value(name) * (framing.namesResults ? 2 : 1) +
      counter.value(input) +
      argumentCount * framing.argument +
      (sealed === undefined ? 0 : sealedTokens(sealed, framing))
    );
  }

  #result({ contents, attachments }: ToolResult, role: Role): number {
    const { framing, counter } = this;
    let tokens = framing.result;
    // In the assistant's message it is from one of the provider's own tools, and may hold files and encrypted content.
    for (const content of contents)
      tokens += role === 'assistant' ? opaqueTokens(content, framing, counter) : counter.value(content);
    spend(attachments.length * COST.step);
    for (const attachment of attachments) tokens += this.tokens(attachment, role);
    return tokens;
  }
}

import type { Format } from '../../../schemas/formats.js';
import type { JsonObject } from '../../../schemas/json.js';
import { COST, spend } from '../../capacity/effort.js';
import { isShared, keptWhenShared, share } from '../../input/shared.js';
import { wellFormed } from '../../input/well-formed.js';
import { invalidField } from '../../problem.js';
import type { MessageFormat } from '../formats/format.js';
import { FORMATS } from '../formats/formats.js';
import type { Message, Part, ToolCall, ToolResult } from '../formats/message.js';

/** The caller's messages, in the same terms whatever their format. */
export class History {
  #userText: string | undefined;
  #callsById: Map<unknown, ToolCall> | undefined;

  constructor(readonly messages: readonly Message[]) {}

  /** The texts of the last message in which the user says something, one to a line. */
  get userText(): string | undefined {
    return (this.#userText ??= this.messages
      .findLast(({ role }) => role === 'user')
      ?.parts.flatMap((part) => (part.type === 'text' ? [part.text] : []))
      .join('\n'));
  }

  /** Undefined if the caller has cut it from the history. */
  callOf({ id }: ToolResult): ToolCall | undefined {
    this.#callsById ??= new Map(
      this.messages
        .flatMap(({ parts }) => parts.filter((part) => part.type === 'toolCall'))
        .map((call) => [call.id, call]),
    );
    return this.#callsById.get(id);
  }
}

export function hasPart(messages: readonly Message[], test: (part: Part) => boolean): boolean {
  for (const { parts } of messages) for (const part of parts) if (test(part)) return true;
  return false;
}

const messageOf = keptWhenShared((raw: JsonObject, format: MessageFormat): Message => {
  const message = format.read(raw);
  // So that its counts are kept too.
  if (isShared(raw)) share(message);
  return message;
});

/** A message that stands twice in a history may be the same object both times. */
export function readHistory(raws: readonly JsonObject[], name: Format): History {
  const format = FORMATS[name];
  const messages = wellFormed(raws).map((raw, index) => {
    const misfit = format.misfit(raw, index);
    if (misfit)
      throw invalidField(
        ['messages', index],
        `not in the ${name} format: ${misfit}. Set format to the provider that it is for.`,
      );
    const message = messageOf(raw, format);
    spend((1 + message.parts.length) * COST.step);
    return message;
  });
  return new History(messages);
}

import type { ProviderRequest } from '../../../schemas/formats.js';
import type { JsonObject } from '../../../schemas/json.js';
import type { Call, Message } from './message.js';

/** All that promptc knows of one provider's message format. */
export interface MessageFormat<Request extends ProviderRequest = ProviderRequest> {
  /** For people. */
  readonly title: string;
  /** Whether a system message, or a second user message in a row, may stand anywhere among the messages. */
  readonly takesAddedMessages: boolean;
  /** Absent where the provider decides by itself what to cache. */
  readonly cacheMarks?: {
    /** How many a request may hold. */
    readonly most: number;
    readonly countIn: (message: Message) => number;
  };
  /** What makes the message plainly another format's, if anything does. */
  misfit(raw: JsonObject, index: number): string | undefined;
  /** Only for a message in which `misfit` found nothing. */
  read(raw: JsonObject): Message;
  write(call: Call): Request;
  /** What was written, as one list: system text that has a field of its own is a first message. */
  transcript(request: Request): JsonObject[];
  /** A message of plain text, as a person would write it. */
  plainMessage(role: 'user' | 'assistant', text: string): JsonObject;
}

import type { CacheTtl, Settings, Tool } from '../../../schemas/call.js';
import type { ProviderRequest } from '../../../schemas/formats.js';
import type { JsonObject } from '../../../schemas/json.js';
import type { Call, Host, Message, Outgoing, Part } from './message.js';

/** All that promptc knows of one provider's format. */
export interface MessageFormat<Request extends ProviderRequest = ProviderRequest> {
  /** For people. */
  readonly title: string;
  /** Undefined where the model decides. */
  readonly host: Host | undefined;
  /** Where a request holds them. Without a field of its own, system text leads the messages. */
  readonly fields: { readonly system?: string; readonly messages: string };
  /** Whether a system message, or a second user message in a row, may stand anywhere among the messages. */
  readonly takesAddedMessages: boolean;
  /** Whether tool results are sent in the user's name, in a message that text may join. */
  readonly joinsToolResults: boolean;
  /** Absent where the provider decides by itself what to cache. */
  readonly marks?: MarkFormat;
  readonly body: BodyFormat;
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

export interface MarkFormat {
  /** How many blocks ahead of a mark the provider looks for what an earlier call has cached. */
  readonly lookBack: number;
  /** Whether the part may carry a mark. */
  fits(part: Part, message: Outgoing, host: Host): boolean;
  /** The caller's own marks on the part, and inside it. */
  on(part: Part, message: Outgoing, host: Host): readonly CacheTtl[];
  /** What takes the marks out of a message. There is none where more marks than count are no error. */
  stripFor?(host: Host): ((raw: JsonObject) => JsonObject) | undefined;
}

/** The rest of the HTTP body, around the system text and the messages. */
export interface BodyFormat {
  readonly lacksSettings?: readonly (keyof Settings)[];
  /** Other fields that would take the place of the system text or the messages. */
  readonly promptAliases?: readonly string[];
  /** The one that is written from the tools, and from nothing else. */
  readonly toolField: string;
  /** The options that the provider refuses in a call without tools. */
  readonly toolOptions: readonly string[];
  /** Whether tools are only named, and their definitions are the caller's to pass. */
  readonly onlyNamesTools?: true;
  /** Whether the body must limit the reply's length. */
  readonly needsReplyLimit?: true;
  /** Whether the caller has to hand the output schema to its SDK itself. */
  readonly lacksOutputSchema?: true;
  /** Undefined fields are left out. */
  write(parameters: Parameters): JsonObject;
  readOptions(options: JsonObject): Options;
  /** What to add to the finished body so that Claude drops thinking whose prefix has changed, and does not refuse it. */
  unbindThinking?(body: JsonObject, host: Host): JsonObject | undefined;
  /** The HTTP headers that the finished body needs. */
  headersFor?(body: JsonObject): Record<string, string> | undefined;
}

export interface Parameters {
  readonly model: string;
  /** Undefined if none were given, and empty if a phase keeps none. */
  readonly tools: readonly Tool[] | undefined;
  readonly outputSchema: JsonObject | undefined;
  readonly settings: Settings;
}

/** What a caller's `providerOptions` mean for counting, fitting and marking. */
export interface Options {
  /** In the provider's shape: its own tools, or more functions. */
  readonly tools?: readonly JsonObject[];
  /** Whether the model must call a tool. */
  readonly forcesTool?: boolean;
  /** The names of the functions that the choice of tool forces, or limits the model to. */
  readonly chosenTools?: readonly unknown[];
  /** Claude's `thinking`. */
  readonly thinking?: { readonly type: unknown; readonly budget: unknown };
  /** OpenAI's: whether the reasoning of earlier turns is read again. */
  readonly reasoningContext?: unknown;
  /** OpenAI's: `pro` has the model do more work, which counts as input. */
  readonly reasoningMode?: unknown;
  readonly outputSchema?: unknown;
  /** More system text. */
  readonly instructions?: unknown;
  readonly maxOutputTokens?: unknown;
  /** The marks on tools, which come ahead of the system text. */
  readonly marksOnTools?: readonly CacheTtl[];
  /** The mark that the provider is asked to put on the last block. */
  readonly markAtEnd?: CacheTtl;
}

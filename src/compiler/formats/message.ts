import type { CacheTtl } from '../../../schemas/call.js';
import type { JsonObject } from '../../../schemas/json.js';

/**
 * `tool` is for a message that holds tool results and nothing that the user said, whatever its format calls it.
 * `other` is for an item that is no one's, in a format whose history holds more than messages.
 */
export type Role = 'system' | 'user' | 'assistant' | 'tool' | 'other';

/** Whose API takes the call in the end. One model can have other rules at each. */
export type Host = 'openai' | 'anthropic' | 'bedrock' | 'google';

/** A read-only view of one of the caller's messages. */
export interface Message {
  readonly role: Role;
  readonly parts: readonly Part[];
  /** As the caller sent it, and as it goes out. */
  readonly raw: JsonObject;
}

/** Each keeps the block that it was read from as `raw`. Text that was a bare string, or that promptc adds, has none. */
export type Part = Text | ToolCall | ToolResult | Reasoning | Media | Compaction | Mark | Other;

export interface Text {
  readonly type: 'text';
  readonly text: string;
  /** The encrypted reasoning that led to it. */
  readonly sealed?: unknown;
  readonly raw?: JsonObject;
}

/** Ids and names are whatever the caller sent: the provider is the one to judge them. */
export interface ToolCall {
  readonly type: 'toolCall';
  readonly id: unknown;
  readonly name: unknown;
  /** The arguments, as JSON text or as a value. */
  readonly input: unknown;
  /** The encrypted reasoning that led to it, where the call itself carries that. */
  readonly sealed?: unknown;
  readonly raw: JsonObject;
}

export interface ToolResult {
  readonly type: 'toolResult';
  /** The id of the tool call that it answers. */
  readonly id: unknown;
  /** Its tool, where the result itself says so. */
  readonly name: unknown;
  /** Texts and JSON values. */
  readonly contents: readonly unknown[];
  /** All else that it holds, such as images. */
  readonly attachments: readonly Part[];
  readonly raw: JsonObject;
}

export interface Reasoning {
  readonly type: 'reasoning';
  /** What can be read of it, which may be a summary or nothing. */
  readonly text: unknown;
  /** Its signature or its encrypted form. */
  readonly sealed: unknown;
  /** Whether Claude signed it, and so may have bound it to all that came before it. */
  readonly signed: boolean;
  readonly raw: JsonObject;
}

export interface Media {
  readonly type: 'media';
  readonly kind: 'image' | 'audio' | 'video' | 'document';
  /** Base64 text, a URL or bytes. Undefined for a file that the provider holds. */
  readonly data: unknown;
  /** How closely the model is asked to look, in the provider's words. */
  readonly detail?: unknown;
  /** Whether it is a document of plain text, which has no pages. */
  readonly isText?: boolean;
  readonly raw: JsonObject;
}

/** A summary, which the model reads in place of all that came before it. */
export interface Compaction {
  readonly type: 'compaction';
  readonly text: string;
  /** A signed one must be the first block of the messages. */
  readonly signed: boolean;
  readonly raw: JsonObject;
}

/** A cache mark, where it is a block of its own. */
export interface Mark {
  readonly type: 'mark';
  readonly raw: JsonObject;
}

/** Anything else. It only passes through. */
export interface Other {
  readonly type: 'other';
  /** Whether the provider wants nothing after it. */
  readonly staysLast?: boolean;
  readonly raw: JsonObject;
}

/** With `mark`, the provider is asked to cache everything up to the end of it. */
export type Markable<Item> = Item & { readonly mark?: CacheTtl };

/** A message of promptc's own, or one of the caller's with text or a mark added. */
export interface NewMessage {
  readonly role: Role;
  readonly parts: readonly Markable<Part>[];
  readonly raw?: undefined;
  /** The message that it stands in for, whose other fields it keeps. */
  readonly replaces?: JsonObject;
}

export type Outgoing = Message | NewMessage;

/** One system message, in one text or in two with a mark between them. */
export type SystemMessage = readonly Markable<Text>[];

/** All that the model is told, in order, for a format to write. */
export interface Call {
  readonly system: readonly SystemMessage[];
  readonly messages: readonly Outgoing[];
  readonly host: Host | undefined;
}

/** The caller's message that it is, or stands in for. Undefined for one of promptc's own. */
export function originalOf(message: Outgoing): JsonObject | undefined {
  return message.raw ?? message.replaces;
}

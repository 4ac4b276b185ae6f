import type { JsonObject } from '../../../schemas/json.js';

/** `tool` is for a message that holds tool results and nothing that the user said, whatever its format calls it. */
export type Role = 'system' | 'user' | 'assistant' | 'tool';

/** A read-only view of one of the caller's messages. */
export interface Message {
  readonly role: Role;
  readonly parts: readonly Part[];
  /** As the caller sent it, and as it goes out. */
  readonly raw: JsonObject;
}

/** Each keeps the block that it was read from as `raw`. Text that was a bare string, or that promptc adds, has none. */
export type Part = Text | ToolCall | ToolResult | Other;

export interface Text {
  readonly type: 'text';
  readonly text: string;
  readonly raw?: JsonObject;
}

/** Ids and names are whatever the caller sent: the provider is the one to judge them. */
export interface ToolCall {
  readonly type: 'toolCall';
  readonly id: unknown;
  readonly name: unknown;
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
  readonly raw: JsonObject;
}

/** An image, a file, reasoning, or anything else that only passes through. */
export interface Other {
  readonly type: 'other';
  readonly raw: JsonObject;
}

/** A message of promptc's own, or the user turn with text added. */
export interface NewMessage {
  readonly role: 'system' | 'user';
  readonly parts: readonly Part[];
  readonly raw?: undefined;
  /** The message that it stands in for, whose other fields it keeps. */
  readonly replaces?: JsonObject;
}

export interface SystemText {
  readonly text: string;
  /** The provider is asked to cache everything up to the end of this text. */
  readonly cached: boolean;
}

/** All that goes to the model, in order, for a format to write. */
export interface Call {
  readonly system: readonly SystemText[];
  readonly messages: readonly (Message | NewMessage)[];
}

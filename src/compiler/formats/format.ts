import { isJsonObject, type JsonObject } from '../../../schemas/common.js';
import type { ProviderRequest } from '../../../schemas/compile-result.js';
import { quote } from '../../problem.js';

export interface SystemPart {
  readonly text: string;
  /** The provider is asked to cache everything up to the end of this part. */
  readonly cached: boolean;
}

export interface ToolResult {
  readonly id: unknown;
  readonly name?: unknown;
  /** Texts and JSON values. */
  readonly contents: readonly unknown[];
}

export interface Shaping {
  readonly system: readonly SystemPart[];
  readonly messages: readonly JsonObject[];
  /** The index of the user turn, or -1. */
  readonly userTurn: number;
  readonly turn: { readonly text: string; readonly asSystem: boolean; readonly before: boolean } | undefined;
}

/** All that the compiler needs to know about one provider's message format. */
export interface Provider {
  /** What makes the message plainly another provider's, if anything does. */
  misfit(message: JsonObject, index: number): string | undefined;
  /** The text of a user message that holds more than tool results. */
  userText(message: JsonObject): string | undefined;
  toolCalls(message: JsonObject): [id: unknown, name: unknown][];
  toolResults(message: JsonObject): ToolResult[];
  /** Only for providers that cache where they are asked to. */
  readonly cacheMarks?: (message: JsonObject) => number;
  shape(shaping: Shaping): ProviderRequest;
}

export function objectsIn(list: unknown): JsonObject[] {
  return Array.isArray(list) ? list.filter(isJsonObject) : [];
}

/** The objects that the blocks hold under `key`. */
export function membersOf(blocks: unknown, key: string): JsonObject[] {
  return objectsIn(objectsIn(blocks).map((block) => block[key]));
}

/** The texts of content that is a string or a list of blocks. */
export function textsIn(content: unknown): string[] {
  if (typeof content === 'string') return [content];
  return objectsIn(content).flatMap(({ text }) => (typeof text === 'string' ? [text] : []));
}

/** What a tool result holds: its texts, or the object that its caller did not write as text. */
export function contentsOf(content: unknown): unknown[] {
  return isJsonObject(content) ? [content] : textsIn(content);
}

export function wrongRole({ role }: JsonObject, roles: readonly string[]): string | undefined {
  if (typeof role !== 'string') return 'it has no role';
  return roles.includes(role) ? undefined : `its role is ${quote(role)}, not ${roles.join(' or ')}`;
}

export function foreignField(message: JsonObject, fields: readonly string[]): string | undefined {
  const field = fields.find((name) => message[name] != null);
  return field && `it has "${field}"`;
}

/** For the formats whose blocks carry a `type`. */
export function foreignBlock({ content }: JsonObject, foreignTypes: readonly string[]): string | undefined {
  for (const { type } of objectsIn(content)) {
    if (typeof type !== 'string') return 'a content block has no type';
    if (foreignTypes.includes(type)) return `it has a "${type}" block`;
  }
  return undefined;
}

/** Blocks in any other shape would be passed over, and an older message taken for the user turn. */
export function notBlocks(message: JsonObject, field: string, orText = false): string | undefined {
  const blocks = message[field];
  if (orText && typeof blocks === 'string') return undefined;
  if (Array.isArray(blocks) && blocks.every(isJsonObject)) return undefined;
  return `its "${field}" is not ${orText ? 'a string or ' : ''}a list of objects`;
}

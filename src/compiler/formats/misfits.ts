import { isJsonObject, type JsonObject } from '../../../schemas/json.js';
import { quote } from '../../quote.js';
import { objectsIn } from './content.js';

export const ANTHROPIC_BLOCKS = ['tool_use', 'tool_result', 'thinking', 'redacted_thinking', 'document'];
export const AI_SDK_BLOCKS = [
  'tool-call',
  'tool-result',
  'reasoning',
  'tool-approval-request',
  'tool-approval-response',
];
export const RESPONSES_BLOCKS = ['input_text', 'output_text', 'input_image', 'input_file'];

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

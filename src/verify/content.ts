import type { ErrorObject } from 'ajv';
import type { Tag } from '../../schemas/documents.js';
import { COST, spend } from '../capacity/effort.js';
import { checkJson } from '../input/check-json.js';
import { messageOf, Problem } from '../problem.js';
import { quote } from '../quote.js';
import { validatorOf } from './content-schema.js';

export interface ContentFault {
  readonly code: 'invalid_json' | 'schema_mismatch';
  /** Continues a sentence about the content. Any of the content's own text is quoted. */
  readonly reason: string;
}

/** Why `content` is not JSON, or is JSON that none of the tags accepts. Without tags, any JSON will do. */
export function contentFault(content: string, tags: readonly Tag[]): ContentFault | undefined {
  spend(content.length * COST.readCharacter + COST.fault);
  let value: unknown;
  try {
    value = JSON.parse(content.trim());
    checkJson(value);
  } catch (error) {
    return { code: 'invalid_json', reason: `is not valid JSON: ${whyNotJson(content.trim(), error)}` };
  }
  let first: ErrorObject | undefined;
  for (const tag of tags) {
    const error = validatorOf(tag)(value, content);
    if (!error) return undefined;
    first ??= error;
  }
  return first && { code: 'schema_mismatch', reason: `does not fit the tag's schema: ${describe(first)}` };
}

function whyNotJson(content: string, error: unknown): string {
  if (content === '') return 'it is empty';
  if (/^(?:```|~~~)/.test(content)) return 'it is inside a code fence';
  return error instanceof Problem ? `${error.extras.errors?.[0]?.message}` : quote(messageOf(error));
}

function describe({ instancePath, keyword, message, params }: ErrorObject): string {
  const where = instancePath === '' ? 'it' : quote(instancePath);
  const extra = (params.additionalProperty ?? params.unevaluatedProperty ?? params.propertyName) as string | undefined;
  if (extra !== undefined) return `${where} must not have the property ${quote(extra)}`;
  if (keyword === 'required') return `${where} must have the property ${quote(params.missingProperty as string)}`;
  if (keyword === 'pattern') return `${where} must match the pattern ${quote(params.pattern as string)}`;
  return `${where} ${keyword === 'false schema' ? 'is not allowed' : message}`;
}

import type { ErrorObject } from 'ajv';
import type { Tag } from '../../schemas/documents.js';
import type { JsonObject } from '../../schemas/json.js';
import { COST, spend } from '../capacity/effort.js';
import { checkJson } from '../input/check-json.js';
import { messageOf, Problem } from '../problem.js';
import { quote } from '../quote.js';
import { outputValidatorOf, validatorOf } from './content-schema.js';
import type { Validator } from './validator.js';

export interface ContentFault {
  readonly code: 'invalid_json' | 'schema_mismatch';
  /** Continues a sentence about the content. Any of the content's own text is quoted. */
  readonly reason: string;
}

export type Parsed = { readonly value: unknown } | { readonly fault: ContentFault };

export function parseContent(content: string): Parsed {
  spend(content.length * COST.readCharacter + COST.fault);
  try {
    const value: unknown = JSON.parse(content.trim());
    checkJson(value);
    return { value };
  } catch (error) {
    return { fault: { code: 'invalid_json', reason: `is not valid JSON: ${whyNotJson(content.trim(), error)}` } };
  }
}

export function takeJson(tags: readonly Tag[]): boolean {
  return tags.every(({ contentSchema }) => contentSchema !== undefined);
}

/** Why `content` is not JSON, or is JSON that none of the tags accepts. Without tags, any JSON will do. */
export function contentFault(content: string, tags: readonly Tag[]): ContentFault | undefined {
  return faultAgainst(content, tags, validatorOf, "the tag's schema");
}

export function outputFault(reply: string, schema: JsonObject): ContentFault | undefined {
  return faultAgainst(reply, [schema], outputValidatorOf, 'the output schema');
}

function faultAgainst<Holder>(
  content: string,
  holders: readonly Holder[],
  validatorFor: (holder: Holder) => Validator,
  schemaName: string,
): ContentFault | undefined {
  const parsed = parseContent(content);
  if ('fault' in parsed) return parsed.fault;
  let first: ErrorObject | undefined;
  for (const holder of holders) {
    const error = validatorFor(holder)(parsed.value, content);
    if (!error) return undefined;
    first ??= error;
  }
  return first && { code: 'schema_mismatch', reason: `does not fit ${schemaName}: ${describe(first)}` };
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

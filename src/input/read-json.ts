import { isUtf8 } from 'node:buffer';
import { z } from 'zod';
import { isJsonObject } from '../../schemas/json.js';
import { memoize } from '../memoize.js';
import { invalidField, messageOf } from '../problem.js';
import { checkJson } from './check-json.js';
import { restoreIntegers } from './long-integers.js';
import { spendOnParsing } from './parse-cost.js';
import { validate } from './validate.js';

const BYTE_ORDER_MARK = 0xefbbbf;

// Compiled at first use, to keep it out of the start.
const compiled = memoize((schema: z.ZodType): z.ZodType => z.compile(schema));

export interface Reading {
  readonly maxDepth?: number;
  /** The fields in which an integer past 2^53 becomes a bigint. */
  readonly exactFields?: readonly string[];
  /** Gets valid UTF-8, and must give what `JSON.parse` does. */
  readonly parse?: (json: Buffer) => unknown;
}

const parseJson = (json: Buffer): unknown => JSON.parse(json.toString());

/** A request's JSON body, checked against its schema. */
export function readJson<Schema extends z.ZodType>(
  bytes: Buffer,
  schema: Schema,
  { maxDepth, parse = parseJson, exactFields = [] }: Reading = {},
): z.infer<Schema> {
  spendOnParsing(bytes);
  if (!isUtf8(bytes)) throw invalidField([], 'not valid UTF-8; save or send it in that encoding');
  const json = bytes.length > 3 && bytes.readUIntBE(0, 3) === BYTE_ORDER_MARK ? bytes.subarray(3) : bytes;
  let body: unknown;
  try {
    body = json.length === 0 ? null : parse(json);
  } catch (error) {
    throw invalidField([], `not valid JSON (${messageOf(error)})`);
  }
  if (body === null) throw invalidField([], 'required; send a JSON object');
  const { hasRoundedNumber, values } = checkJson(body, maxDepth);
  if (hasRoundedNumber && isJsonObject(body)) restoreIntegers(body, json, exactFields);
  return validate(compiled(schema), body, values) as z.infer<Schema>;
}

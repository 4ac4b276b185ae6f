import { randomUUID } from 'node:crypto';
import type { JsonObject } from '../../schemas/json.js';
import { COST, spend } from '../capacity/effort.js';

/** No caller can know it, so a string that starts with it was an integer. */
const MARK = randomUUID();
const MARKED = new RegExp(`"${MARK}(-?\\d+)"`, 'g');
const ESCAPE_QUOTE_OR_LONG_INTEGER = /\\.|"|(?<=[:,[\s])-?\d{16,}(?![\d.eE])/g;

/**
 * Puts each integer past 2^53 back into those of the body's `fields`, as a bigint. Node 20's parser does not show a
 * number's digits, and those written in JavaScript take thirty times a long string's size to read it.
 */
export function restoreIntegers(body: JsonObject, json: Buffer, fields: readonly string[]): void {
  const present = fields.filter((field) => body[field] != null);
  if (present.length === 0) return;
  spend(2 * json.length * COST.readCharacter);
  const text = json.toString();
  let [marked, done, inString] = ['', 0, false];
  for (const { 0: token, index } of text.matchAll(ESCAPE_QUOTE_OR_LONG_INTEGER)) {
    spend(COST.step);
    if (token === '"') inString = !inString;
    else if (!inString && !Number.isSafeInteger(Number(token))) {
      marked += `${text.slice(done, index)}"${MARK}${token}"`;
      done = index + token.length;
    }
  }
  const exact = JSON.parse(marked + text.slice(done)) as JsonObject;
  for (const field of present) body[field] = withIntegers(exact[field]);
}

/** `JSON.stringify`, which also writes a bigint, digit for digit. */
export function exactJson(value: unknown, indent?: number): string {
  try {
    return JSON.stringify(value, null, indent);
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
  }
  const marked = JSON.stringify(
    value,
    (_key, item: unknown) => (typeof item === 'bigint' ? MARK + item : item),
    indent,
  );
  return marked.replace(MARKED, '$1');
}

function withIntegers(value: unknown): unknown {
  if (typeof value === 'string') return value.startsWith(MARK) ? BigInt(value.slice(MARK.length)) : value;
  if (typeof value !== 'object' || value === null) return value;
  const holder = value as Record<string | number, unknown>;
  for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) holder[key] = withIntegers(holder[key]);
  return value;
}

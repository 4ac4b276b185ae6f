import type { FuncKeywordDefinition } from 'ajv';
import { isJsonObject } from '../../schemas/json.js';
import { COST, spend } from '../capacity/effort.js';

const LONGEST_LIST = 200;

/** The same text for JSON values that are equal. */
function canonical(value: unknown): string {
  spend(COST.step);
  if (Array.isArray(value)) return `[${value.map(canonical).join()}]`;
  if (!isJsonObject(value)) return JSON.stringify(value);
  const members = Object.keys(value).map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`);
  return `{${members.sort().join()}}`;
}

function isOneOf(allowed: readonly unknown[]): (value: unknown) => boolean {
  const texts = new Set(allowed.map(canonical));
  const scalarsOnly = allowed.every((value) => typeof value !== 'object' || value === null);
  return (value) => !(scalarsOnly && typeof value === 'object' && value !== null) && texts.has(canonical(value));
}

function listed(values: readonly unknown[]): string {
  const list = values.map((value) => JSON.stringify(value)).join(', ');
  return list.length > LONGEST_LIST ? `${list.slice(0, LONGEST_LIST).toWellFormed()}…` : list;
}

/** These replace Ajv's own, which compare every pair of values and do not say what is allowed. */
export const EQUALITY_KEYWORDS: readonly (FuncKeywordDefinition & { keyword: string })[] = [
  {
    keyword: 'const',
    errors: false,
    compile: (allowed: unknown) => isOneOf([allowed]),
    error: { message: ({ schema }) => `must be ${listed([schema])}` },
  },
  {
    keyword: 'enum',
    errors: false,
    compile: isOneOf,
    error: {
      message: ({ schema }) =>
        (schema as unknown[]).length > 0 ? `must be one of ${listed(schema as unknown[])}` : 'is not allowed',
    },
  },
  {
    keyword: 'uniqueItems',
    type: 'array',
    errors: false,
    validate: (unique: boolean, items: unknown[]) => !unique || new Set(items.map(canonical)).size === items.length,
    error: { message: 'must not have the same item twice' },
  },
];

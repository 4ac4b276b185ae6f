import { z } from 'zod';
import { isJsonObject } from './json.js';
import { wordIssue } from './wording.js';

type Issues = readonly z.core.$ZodIssue[];
type Key = string | number;

/** zod keeps a kilobyte for each fault, and overflows the stack on some 100,000 of them. */
const MOST_VALUES_PARSED_BLIND = 20_000;
export const STOP_EARLY: z.core.ParseContextInternal<z.core.$ZodIssue> = { abortEarly: true, error: wordIssue };

/** The values in it at every depth, or Infinity once there are many. */
export function countValues(input: unknown): number {
  const values = [input];
  for (const value of values) {
    if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) continue;
    const members = Object.values(value);
    if (areMany(values.length + members.length)) return Infinity;
    for (const member of members) values.push(member);
  }
  return values.length;
}

export function areMany(values: number): boolean {
  return values > MOST_VALUES_PARSED_BLIND;
}

/**
 * The issues of the first small part of a large value that has any. Even when told to stop early, zod goes on through
 * a map, and past a failed check. If this finds nothing, the value has few faults and can be parsed whole.
 */
export function firstIssuesWithin(schema: z.core.$ZodType, value: unknown): Issues | undefined {
  const schemaAt = membersOf(schema, value);
  if (!schemaAt) return undefined;
  for (const key of Array.isArray(value) ? value.keys() : Object.keys(value as object)) {
    const [inner, member] = [schemaAt(key), (value as Record<Key, unknown>)[key]];
    if (!inner) continue;
    const issues = areMany(countValues(member))
      ? firstIssuesWithin(inner, member)
      : z.safeParse(inner, member, STOP_EARLY).error?.issues;
    if (issues) return issues.map((issue) => ({ ...issue, path: [key, ...issue.path] }));
  }
  return undefined;
}

/** Gives the schema of each member, if this schema looks inside such a value. */
function membersOf(schema: z.core.$ZodType, value: unknown): ((key: Key) => z.core.$ZodType | undefined) | undefined {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodNullable) return membersOf(schema.unwrap(), value);
  if (schema instanceof z.ZodArray) return Array.isArray(value) ? () => schema.element : undefined;
  if (schema instanceof z.ZodUnion) {
    const tag = schema instanceof z.ZodDiscriminatedUnion ? schema.def.discriminator : undefined;
    const isMeant = (schemaAt: ReturnType<typeof membersOf>): boolean =>
      tag === undefined || z.safeParse(schemaAt?.(tag) ?? z.never(), (value as Record<Key, unknown>)[tag]).success;
    return schema.options.map((option) => membersOf(option, value)).find((found) => found && isMeant(found));
  }
  if (!isJsonObject(value)) return undefined;
  if (schema instanceof z.ZodRecord) return () => schema.valueType;
  if (!(schema instanceof z.ZodObject)) return undefined;
  const { catchall } = schema.def;
  const others = catchall instanceof z.ZodNever ? undefined : catchall;
  return (key) => (Object.hasOwn(schema.shape, key) ? (schema.shape[key] as z.ZodType) : others);
}

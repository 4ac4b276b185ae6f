export type JsonObject = Record<string, unknown>;

declare global {
  interface JSON {
    rawJSON(text: string): unknown;
  }
}

/** False for an integer that `parseExactly` kept. */
export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}

export function pretty(value: unknown): string {
  return JSON.stringify(value, null, 2);
}

/** For an editor, where no fields at all read better as no text. */
export function prettyFields(fields: JsonObject): string {
  return Object.keys(fields).length > 0 ? pretty(fields) : '';
}

/** An integer past 2^53 stays the text that it was, and `JSON.stringify` writes that again. */
export function parseExactly(text: string): unknown {
  return JSON.parse(text, (_key, value: unknown, context?: { source: string }) =>
    typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER ? JSON.rawJSON(context!.source) : value,
  );
}

export interface Parsed<Value> {
  /** Undefined for blank or faulty text. */
  readonly value?: Value;
  readonly fault?: string;
}

function parse<Value>(text: string, fits: (value: unknown) => value is Value, shape: string): Parsed<Value> {
  if (text.trim() === '') return {};
  try {
    const value = parseExactly(text);
    return fits(value) ? { value } : { fault: `This must be ${shape}.` };
  } catch (error) {
    return { fault: `This is not valid JSON. ${(error as Error).message}` };
  }
}

export function parseObject(text: string): Parsed<JsonObject> {
  return parse(text, isObject, 'a JSON object');
}

export function parseObjects(text: string): Parsed<JsonObject[]> {
  return parse(text, (value) => Array.isArray(value) && value.every(isObject), 'a JSON array of objects');
}

/** The order of keys makes no difference, and an undefined field is an absent one. */
export function same(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && a.every((item, at) => same(item, b[at]));
  if (isObject(a) && isObject(b)) return Object.keys({ ...a, ...b }).every((key) => same(a[key], b[key]));
  return typeof a !== 'string' && JSON.stringify(a) === JSON.stringify(b);
}

/** Leaves out undefined fields too. */
export function pick(object: JsonObject, keep: (key: string) => boolean = () => true): JsonObject {
  return Object.fromEntries(Object.entries(object).filter(([key, value]) => value !== undefined && keep(key)));
}

export function omit(object: JsonObject, keys: readonly string[]): JsonObject {
  return pick(object, (key) => !keys.includes(key));
}

export function unlessEmpty<Fields extends object>(fields: Fields): Fields | undefined {
  return Object.values(fields).some((value) => value !== undefined) ? fields : undefined;
}

export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function pretty(value: unknown): string {
  return JSON.stringify(value, null, 2);
}

/** For an editor, where no fields at all read better as no text. */
export function prettyFields(fields: JsonObject): string {
  return Object.keys(fields).length > 0 ? pretty(fields) : '';
}

export interface Parsed<Value> {
  /** Undefined for blank or faulty text. */
  readonly value?: Value;
  readonly fault?: string;
}

function parse<Value>(text: string, fits: (value: unknown) => value is Value, shape: string): Parsed<Value> {
  if (text.trim() === '') return {};
  try {
    const value: unknown = JSON.parse(text);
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
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && a.every((item, at) => same(item, b[at]));
  if (isObject(a) && isObject(b)) return Object.keys({ ...a, ...b }).every((key) => same(a[key], b[key]));
  return a === b;
}

export function pick(object: JsonObject, keep: (key: string) => boolean): JsonObject {
  return Object.fromEntries(Object.entries(object).filter(([key]) => keep(key)));
}

export function unlessEmpty<Fields extends object>(fields: Fields): Fields | undefined {
  return Object.values(fields).some((value) => value !== undefined) ? fields : undefined;
}

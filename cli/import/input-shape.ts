// What an input's JSON Schema promises about its values. It may promise nothing.
import { isJsonObject, type JsonObject } from '../../schemas/json.js';

export type Shape = JsonObject;

const SCALARS = new Set<unknown>(['string', 'number', 'integer', 'boolean']);

export function shapeOf(schema: unknown): Shape {
  return isJsonObject(schema) ? schema : {};
}

/** The one type that it has beside null. */
export function typeOf({ type, enum: choices }: Shape): unknown {
  const given = Array.isArray(choices) ? choices.map((choice) => (choice === null ? 'null' : typeof choice)) : [];
  const types = new Set([type ?? given].flat().filter((each) => each !== 'null'));
  return types.size === 1 ? [...types][0] : undefined;
}

export function isScalar(shape: Shape): boolean {
  return SCALARS.has(typeOf(shape));
}

export function isNullable({ type }: Shape): boolean {
  return [type].flat().includes('null');
}

export function fieldOf(shape: Shape, key: string): { shape: Shape; isRequired: boolean } {
  if (typeOf(shape) === 'array' && isListKey(key)) {
    const isLength = key === 'length';
    return { shape: isLength ? { type: 'integer' } : itemOf(shape), isRequired: isLength };
  }
  const declared = shapeOf(shape.properties)[key] ?? shape.additionalProperties;
  return { shape: shapeOf(declared), isRequired: [shape.required].flat().includes(key) };
}

export function itemOf(shape: Shape): Shape {
  if (typeOf(shape) === 'array') return shapeOf(shape.items);
  return Object.keys(shapeOf(shape.properties)).length === 0 ? shapeOf(shape.additionalProperties) : {};
}

/** To Handlebars, a text has these too. */
export function isListKey(key: string): boolean {
  return /^(?:length|\d+)$/.test(key);
}

export function neverHas(shape: Shape, key: string): boolean {
  if (typeOf(shape) === 'array') return !isListKey(key);
  return isScalar(shape) || (shape.additionalProperties === false && !Object.hasOwn(shapeOf(shape.properties), key));
}

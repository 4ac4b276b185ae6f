import { isJsonObject, type JsonObject } from '../../schemas/json.js';
import type { FieldPath } from '../problem.js';

const HOLD_ONE = new Set(
  'additionalProperties contains else if items not propertyNames then unevaluatedItems unevaluatedProperties'.split(
    ' ',
  ),
);
const HOLD_MANY = new Set(
  '$defs allOf anyOf definitions dependencies dependentSchemas oneOf patternProperties prefixItems properties'.split(
    ' ',
  ),
);

/** A schema and every schema in it, with their paths. Data such as `const` and `examples` is not entered. */
export function* subschemas(schema: unknown, path: FieldPath = []): Generator<[JsonObject, FieldPath]> {
  if (!isJsonObject(schema)) return;
  yield [schema, path];
  for (const [keyword, value] of Object.entries(schema)) {
    if (HOLD_ONE.has(keyword)) yield* subschemas(value, [...path, keyword]);
    if (!HOLD_MANY.has(keyword)) continue;
    const entries = Array.isArray(value) ? value.entries() : Object.entries(value as JsonObject);
    for (const [key, inner] of entries) yield* subschemas(inner, [...path, keyword, key]);
  }
}

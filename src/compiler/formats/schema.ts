import { isJsonObject, type JsonObject } from '../../../schemas/json.js';

/** For the providers that want every tool to have an object's schema. */
export function objectSchema(parameters: JsonObject | undefined): JsonObject {
  return parameters?.type === undefined ? { type: 'object', properties: {}, ...parameters } : parameters;
}

/** For the providers that want a name for the output schema. */
export const OUTPUT_NAME = 'reply';

const STRICT_KEYWORDS = new Set(
  `type title description enum const anyOf $ref $defs definitions $schema properties required additionalProperties items
  minItems maxItems minLength maxLength pattern format minimum maximum exclusiveMinimum exclusiveMaximum multipleOf`.split(
    /\s+/,
  ),
);
const STRICT_FORMATS = new Set(['date-time', 'time', 'date', 'duration', 'email', 'hostname', 'ipv4', 'ipv6', 'uuid']);

export function openAiOutput(schema: JsonObject): JsonObject {
  return { name: OUTPUT_NAME, schema, strict: canBeStrict(schema) };
}

/** Whether OpenAI can hold a reply to the schema. It refuses to be asked that for any other. */
function canBeStrict(schema: JsonObject): boolean {
  return schema.type === 'object' && schema.anyOf === undefined && isClosed(schema);
}

/** Every value has a type, and every object requires all of its properties and takes no others. */
function isClosed(schema: unknown): boolean {
  if (!isJsonObject(schema) || !Object.keys(schema).every((keyword) => STRICT_KEYWORDS.has(keyword))) return false;
  const { type, properties, required, items, anyOf, $ref, format } = schema;
  if ($ref !== undefined) return Object.keys(schema).length === 1;
  if ((type ?? anyOf) === undefined || (format !== undefined && !STRICT_FORMATS.has(format as string))) return false;
  const types = [type].flat();
  if (types.includes('object')) {
    const names = new Set(Array.isArray(required) ? required : []);
    if (schema.additionalProperties !== false || !isJsonObject(properties)) return false;
    if (!Object.keys(properties).every((name) => names.has(name))) return false;
  }
  if (types.includes('array') && !isClosed(items)) return false;
  return [properties, anyOf, schema.$defs, schema.definitions].every((group) =>
    Object.values(group ?? {}).every(isClosed),
  );
}

// zod's JSON Schema, said in the forms that client generators read best. No rewrite refuses a value that was allowed.
import { isJsonObject, type JsonObject } from '../../../schemas/json.js';

type Rewrite = (schema: JsonObject) => JsonObject;

const BOUNDS = ['minimum', 'maximum', 'minLength', 'maxLength', 'pattern'];
const REWRITES: Rewrite[] = [
  withoutPatternOfFormat,
  withOpenFieldsAsTrue,
  withFlatUnion,
  withNullAsType,
  withUnboundedMembers,
  withUnboundedItems,
];

export function plainSchema(schema: JsonObject): JsonObject {
  return REWRITES.reduce((rewritten, rewrite) => rewrite(rewritten), withPlainChildren(schema));
}

function withPlainChildren(schema: JsonObject): JsonObject {
  const plain = { ...schema };
  for (const keyword of ['items', 'additionalProperties']) {
    if (isJsonObject(schema[keyword])) plain[keyword] = plainSchema(schema[keyword]);
  }
  for (const keyword of ['anyOf', 'oneOf']) {
    if (schema[keyword]) plain[keyword] = (schema[keyword] as JsonObject[]).map(plainSchema);
  }
  if (schema.properties) {
    const fields = Object.entries(schema.properties as Record<string, JsonObject>);
    plain.properties = Object.fromEntries(fields.map(([name, field]) => [name, plainSchema(field)]));
  }
  return plain;
}

/** A client parses a `date-time` first, and then fails to match a pattern against what is no longer text. */
function withoutPatternOfFormat(schema: JsonObject): JsonObject {
  return schema.format ? without(schema, ['pattern']) : schema;
}

/** `{}` means the same, but is read as "drop the other fields". */
function withOpenFieldsAsTrue(schema: JsonObject): JsonObject {
  const others = schema.additionalProperties;
  return isJsonObject(others) && Object.keys(others).length === 0 ? { ...schema, additionalProperties: true } : schema;
}

function withFlatUnion(schema: JsonObject): JsonObject {
  const members = membersOf(schema);
  if (!members.some((member) => member.anyOf)) return schema;
  const description = schema.description ?? members.find((member) => member.anyOf)?.description;
  return { ...schema, description, anyOf: members.flatMap((member) => (member.anyOf ? membersOf(member) : [member])) };
}

/** As a union, a bounded string that may be null becomes a class, which the caller must wrap each string in. */
function withNullAsType(schema: JsonObject): JsonObject {
  const [value, last, ...more] = membersOf(schema);
  if (typeof value?.type !== 'string' || last?.type !== 'null' || more.length > 0) return schema;
  // These would refuse null, whatever the type says.
  if ('enum' in value || 'const' in value) return schema;
  return { ...value, ...without(schema, ['anyOf']), type: [value.type, 'null'] };
}

/** In any other union, only a member without bounds stays a plain string or number. The server still checks them. */
function withUnboundedMembers(schema: JsonObject): JsonObject {
  return schema.anyOf ? { ...schema, anyOf: membersOf(schema).map((member) => without(member, BOUNDS)) } : schema;
}

/** The same goes for the items of a list. */
function withUnboundedItems(schema: JsonObject): JsonObject {
  return isJsonObject(schema.items) ? { ...schema, items: without(schema.items, BOUNDS) } : schema;
}

function membersOf(schema: JsonObject): JsonObject[] {
  return (schema.anyOf ?? []) as JsonObject[];
}

function without(schema: JsonObject, keywords: readonly string[]): JsonObject {
  return Object.fromEntries(Object.entries(schema).filter(([keyword]) => !keywords.includes(keyword)));
}

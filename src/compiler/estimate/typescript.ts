import { isJsonObject, type JsonObject } from '../../../schemas/json.js';
import { COST, spend } from '../../capacity/effort.js';
import type { FunctionTool } from '../formats/added-tools.js';
import { jsonOf } from './texts.js';

/** The keywords that become a type, or are not shown. All others are counted as a comment. */
const TYPE_KEYWORDS = new Set(
  `type properties required additionalProperties items enum const anyOf oneOf allOf $ref $defs definitions $schema
  description title`.split(/\s+/),
);

/** A tool as OpenAI shows it: a function type, with its descriptions as comments. */
export function typeScriptOf({ name, description, parameters }: FunctionTool): string {
  const schema = isJsonObject(parameters) ? parameters : {};
  const type = typeOf(schema);
  const takes = type === 'object' || type === 'any' ? '' : `_: ${commentOn(schema)}${type}`;
  return `${comment(description)}type ${typeof name === 'string' ? name : ''} = (${takes}) => any;\n\n`;
}

function comment(text: unknown): string {
  return typeof text === 'string' && text !== '' ? `// ${text}\n` : '';
}

function commentOn(schema: unknown): string {
  if (!isJsonObject(schema)) return '';
  const others = Object.entries(schema).filter(([keyword]) => !TYPE_KEYWORDS.has(keyword));
  return comment(schema.description) + comment(others.map(([key, value]) => `${key}: ${jsonOf(value)}`).join(', '));
}

/** Each definition is written once and never in place of a reference, so the text grows only as the schema does. */
function typeOf(schema: unknown): string {
  spend(COST.validatedValue);
  if (!isJsonObject(schema)) return 'any';
  const definitions = schema.$defs ?? schema.definitions;
  return ownTypeOf(schema) + (isJsonObject(definitions) ? fieldsOf(definitions, []) : '');
}

function ownTypeOf(schema: JsonObject): string {
  const { type, properties, required, items, additionalProperties, $ref } = schema;
  const values = schema.const === undefined ? schema.enum : [schema.const];
  if (Array.isArray(values)) return values.map(jsonOf).join(' | ');
  if (isJsonObject(properties) && Object.keys(properties).length > 0) return `{\n${fieldsOf(properties, required)}}`;
  const choices = schema.anyOf ?? schema.oneOf ?? schema.allOf;
  if (Array.isArray(choices)) return choices.map((choice) => commentOn(choice) + typeOf(choice)).join(' | ');
  if (typeof $ref === 'string') return $ref.slice($ref.lastIndexOf('/') + 1);
  if (items !== undefined) return `${commentOn(items)}${typeOf(items)}[]`;
  if (isJsonObject(additionalProperties)) return `Record<string, ${typeOf(additionalProperties)}>`;
  const names = [type].flat().filter((name) => typeof name === 'string');
  return names.join(' | ') || 'any';
}

function fieldsOf(properties: JsonObject, required: unknown): string {
  const needed = new Set(Array.isArray(required) ? required : []);
  return Object.entries(properties)
    .map(([name, schema]) => `${commentOn(schema)}${name}${needed.has(name) ? '' : '?'}: ${typeOf(schema)},\n`)
    .join('');
}

// How each family shows a tool to its model. The texts are only ever counted, so they need to be like the provider's in
// size and no more.
import { isJsonObject } from '../../../schemas/json.js';
import { COST, spend } from '../../capacity/effort.js';
import type { FunctionTool } from '../formats/added-tools.js';
import { jsonOf } from './texts.js';
import { typeScriptOf } from './typescript.js';

interface Writer {
  tool(tool: FunctionTool): string;
  outputSchema(schema: unknown): string;
}

export const NOTATIONS = {
  /** OpenAI. The functions that Gemini 2.5 is shown are of about the same size. */
  typeScript: { tool: typeScriptOf, outputSchema: (schema) => jsonOf(schema).replace(ENFORCED_KEYWORDS, '') },
  /** Claude. */
  spacedJson: {
    tool: ({ name, description = '', parameters = { type: 'object', properties: {} } }) =>
      spacedJson({ description, name, parameters }),
    outputSchema: spacedJson,
  },
  /** Gemini from 3. */
  declaration: {
    tool: ({ name, description, parameters }) => `declaration:${textOf(name)}${declared({ description, parameters })}`,
    outputSchema: declared,
  },
  /** Gemini up to 2.0, which reports nothing for a tool's JSON Schema. */
  withoutSchema: { tool: ({ name, description }) => `${textOf(name)} ${textOf(description)}`, outputSchema: jsonOf },
} as const satisfies Record<string, Writer>;
export type Notation = keyof typeof NOTATIONS;

/** OpenAI holds the reply to these, and does not show them. */
const ENFORCED_KEYWORDS = /"additionalProperties":false,?|"required":\[[^[\]]*\],?/g;

function textOf(value: unknown): string {
  return typeof value === 'string' ? value : jsonOf(value);
}

/** JSON with a space after each colon and comma. */
function spacedJson(value: unknown): string {
  spend(COST.step);
  if (Array.isArray(value)) return `[${value.map(spacedJson).join(', ')}]`;
  if (!isJsonObject(value)) return jsonOf(value);
  const fields = Object.entries(value).map(([key, item]) => `${jsonOf(key)}: ${spacedJson(item)}`);
  return `{${fields.join(', ')}}`;
}

/** Keys are bare, and each string stands between two special tokens, for which a digit stands in. */
function declared(value: unknown): string {
  spend(COST.step);
  if (typeof value === 'string') return `0${value}0`;
  if (Array.isArray(value)) return `[${value.map(declared).join(',')}]`;
  if (!isJsonObject(value)) return jsonOf(value);
  const shown = Object.entries(value).filter(
    ([key, item]) => key !== 'additionalProperties' && item !== undefined && item !== '',
  );
  return `{${shown.map(([key, item]) => `${key}:${declared(item)}`).join(',')}}`;
}

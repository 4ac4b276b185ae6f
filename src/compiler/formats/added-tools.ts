// The tools in `providerOptions`. No two providers' shapes clash, so one reader takes them all.
import type { JsonObject } from '../../../schemas/json.js';
import { fieldOf, NONE, objectsIn } from './content.js';

/** Its fields are whatever the caller sent. */
export interface FunctionTool {
  readonly name: unknown;
  readonly description?: unknown;
  readonly parameters?: unknown;
}

export interface AddedTool {
  readonly functions: readonly FunctionTool[];
  /** The types of the provider's own tools, such as a web search. */
  readonly builtIn: readonly string[];
}

export function readAddedTool(raw: JsonObject): AddedTool {
  const { functionDeclarations, function_declarations: snakeCase, ...others } = raw;
  const { type } = raw;
  if (type === 'namespace') return { functions: objectsIn(raw.tools).map(readFunction), builtIn: NONE };
  if (typeof type === 'string' && type !== 'function' && type !== 'custom') return { functions: NONE, builtIn: [type] };
  const own = raw.function ?? raw.custom ?? raw.toolSpec ?? raw;
  if (fieldOf(own, 'name') != null) return { functions: [readFunction(own as JsonObject)], builtIn: NONE };
  // Gemini and Bedrock have a field for each kind of tool.
  return { functions: objectsIn(functionDeclarations ?? snakeCase).map(readFunction), builtIn: Object.keys(others) };
}

function readFunction(raw: JsonObject): FunctionTool {
  const parameters =
    raw.parameters ??
    raw.input_schema ??
    fieldOf(raw.inputSchema, 'json') ??
    raw.parametersJsonSchema ??
    raw.parameters_json_schema ??
    raw.format;
  return { name: raw.name, description: raw.description, parameters };
}

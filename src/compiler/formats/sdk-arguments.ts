// Gemini's and Bedrock's SDKs take something else than their HTTP bodies.
import type { CompileResult } from '../../../schemas/compile-result.js';
import type { Format } from '../../../schemas/formats.js';
import { isJsonObject, type JsonObject } from '../../../schemas/json.js';
import type { ConverseCommandInput, GenerateContentParameters } from './sdk-types.js';

type Compiled = Pick<CompileResult, 'request' | 'model' | 'format'>;

const BINARY_FIELDS = new Set(['bytes', 'redactedContent']);
/** These hold the caller's own JSON, in which any name may occur. */
const DOCUMENTS = new Set(['input', 'json']);

/** The argument of `models.generateContent` and `generateContentStream`. The SDK drops all that is not in `config`. */
export function toGemini(compiled: Compiled): GenerateContentParameters {
  const { model, request } = whole(compiled, 'gemini');
  const { contents, generationConfig, ...rest } = request;
  return { model, contents, config: { ...(generationConfig as JsonObject), ...rest } } as GenerateContentParameters;
}

/** The input of a `ConverseCommand` or a `ConverseStreamCommand`. The SDK would encode base64 text a second time. */
export function toBedrock(compiled: Compiled): ConverseCommandInput {
  const { model, request } = whole(compiled, 'bedrock');
  return { modelId: model, ...request, messages: withBytes(request.messages) } as ConverseCommandInput;
}

function whole({ model, request, format }: Compiled, wanted: Format): { model: string; request: JsonObject } {
  if (!model || !request) throw new TypeError('This answer is no whole call. Give the compile or its prompt a model.');
  if (format && format !== wanted)
    throw new TypeError(`This call is in the ${format} format. Compile it as ${wanted}.`);
  return { model, request };
}

function withBytes(value: unknown, field = ''): unknown {
  if (typeof value === 'string' && BINARY_FIELDS.has(field)) return Buffer.from(value, 'base64');
  if (Array.isArray(value)) return value.map((item) => withBytes(item));
  if (!isJsonObject(value) || ArrayBuffer.isView(value) || DOCUMENTS.has(field)) return value;
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, withBytes(item, name)]));
}

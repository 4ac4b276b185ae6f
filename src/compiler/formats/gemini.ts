import type { GeminiRequest } from '../../../schemas/formats.js';
import { isJsonObject, type JsonObject } from '../../../schemas/json.js';
import { fieldOf, partsOf, textOrOther, userOrTool, writeMessages } from './content.js';
import type { MessageFormat } from './format.js';
import type { Part } from './message.js';
import { foreignField, notBlocks, wrongRole } from './misfits.js';

/** Ids are optional here, and a result names its function, so that name is what pairs it with a call. */
function readPart(raw: JsonObject): Part {
  // The REST API takes both spellings, and the Python SDK writes the second.
  const call = raw.functionCall ?? raw.function_call;
  if (isJsonObject(call)) return { type: 'toolCall', id: call.name, name: call.name, raw };
  const result = raw.functionResponse ?? raw.function_response;
  if ((result ?? raw.toolResponse ?? raw.tool_response) == null) return textOrOther(raw);
  const name = fieldOf(result, 'name');
  return { type: 'toolResult', id: name, name, contents: isJsonObject(result) ? [result.response] : [], raw };
}

export const gemini: MessageFormat<GeminiRequest> = {
  title: 'Gemini',
  takesAddedMessages: false,

  misfit: (raw) =>
    (raw.role == null ? undefined : wrongRole(raw, ['user', 'model', 'function', 'tool'])) ??
    foreignField(raw, ['content', 'tool_calls']) ??
    (raw.parts == null ? undefined : notBlocks(raw, 'parts')),

  read(raw) {
    const parts = partsOf(raw.parts, readPart);
    const role = (raw.role ?? 'user') === 'user' ? userOrTool(parts) : raw.role === 'model' ? 'assistant' : 'tool';
    return { role, parts, raw };
  },

  write(call) {
    const contents = writeMessages(call, 'parts', (text) => ({ text }));
    const parts = call.system.map(({ text }) => ({ text }));
    return parts.length > 0 ? { systemInstruction: { parts }, contents } : { contents };
  },

  transcript: ({ systemInstruction, contents }) =>
    systemInstruction ? [{ role: 'system', ...systemInstruction }, ...contents] : contents,

  plainMessage: (role, text) => ({ role: role === 'user' ? 'user' : 'model', parts: [{ text }] }),
};

import type { GeminiRequest } from '../../../schemas/formats.js';
import { isJsonObject, type JsonObject } from '../../../schemas/json.js';
import { fieldOf, NONE, partsOf, typedMedia, userOrTool, writeMessages } from './content.js';
import type { MessageFormat } from './format.js';
import { geminiBody } from './gemini-body.js';
import type { Part } from './message.js';
import { foreignField, notBlocks, wrongRole } from './misfits.js';

const nameOf = (role: string): string => (role === 'assistant' ? 'model' : role);

/**
 * Ids are optional here, and a result names its function, so that name is what pairs it with a call. The REST API takes
 * both spellings of a field, and the Python SDK writes the second.
 */
function readPart(raw: JsonObject): Part {
  const sealed = raw.thoughtSignature ?? raw.thought_signature;
  const call = raw.functionCall ?? raw.function_call;
  if (isJsonObject(call)) return { type: 'toolCall', id: call.name, name: call.name, input: call.args, sealed, raw };
  const result = raw.functionResponse ?? raw.function_response;
  if (isJsonObject(result)) {
    const { name, response, parts } = result;
    return { type: 'toolResult', id: name, name, contents: [response], attachments: partsOf(parts, readPart), raw };
  }
  if ((result ?? raw.toolResponse ?? raw.tool_response) != null) {
    // One of the provider's own tools, which gives no guidance.
    return {
      type: 'toolResult',
      id: undefined,
      name: undefined,
      contents: NONE,
      attachments: [{ type: 'other', raw }],
      raw,
    };
  }
  if (raw.thought === true) return { type: 'reasoning', text: raw.text, sealed, signed: false, raw };
  const file = raw.inlineData ?? raw.inline_data ?? raw.fileData ?? raw.file_data;
  if (typeof raw.text === 'string') return { type: 'text', text: raw.text, sealed, raw };
  if (!isJsonObject(file)) return { type: 'other', raw };
  const detail = fieldOf(raw.mediaResolution ?? raw.media_resolution, 'level');
  return typedMedia(raw, file.mimeType ?? file.mime_type, file.data, detail);
}

export const gemini: MessageFormat<GeminiRequest> = {
  title: 'Gemini',
  host: 'google',
  fields: { system: 'systemInstruction', messages: 'contents' },
  takesAddedMessages: false,
  joinsToolResults: false,
  body: geminiBody,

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
    const contents = writeMessages(call, 'parts', { text: (text) => ({ text }) }, ({ role }) => nameOf(role));
    const parts = call.system.flat().map(({ text }) => ({ text }));
    return parts.length > 0 ? { systemInstruction: { parts }, contents } : { contents };
  },

  transcript: ({ systemInstruction, contents }) =>
    systemInstruction ? [{ role: 'system', ...systemInstruction }, ...contents] : contents,

  plainMessage: (role, text) => ({ role: nameOf(role), parts: [{ text }] }),
};

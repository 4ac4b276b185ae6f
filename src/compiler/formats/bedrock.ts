import type { BedrockRequest } from '../../../schemas/formats.js';
import { isJsonObject, type JsonObject } from '../../../schemas/json.js';
import { bedrockBody } from './bedrock-body.js';
import {
  fieldAt,
  fieldOf,
  media,
  objectsIn,
  partsOf,
  textOrOther,
  transcriptOf,
  ttlField,
  ttlsOf,
  userOrTool,
  writeInBlocks,
  type BlockWriter,
} from './content.js';
import type { MessageFormat } from './format.js';
import type { Part, Role } from './message.js';
import { foreignField, notBlocks, wrongRole } from './misfits.js';

const MEDIA_KINDS = ['image', 'document', 'video', 'audio'] as const;
const TEXT_FORMATS = new Set<unknown>(['txt', 'md', 'csv', 'html']);

const writer: BlockWriter = {
  text: (text) => ({ text }),
  marked: (block, ttl) => [block, { cachePoint: { type: 'default', ...ttlField(ttl) } }],
};

function readBlock(raw: JsonObject): Part {
  const { toolUse, toolResult, reasoningContent } = raw;
  if (isJsonObject(toolUse))
    return { type: 'toolCall', id: toolUse.toolUseId, name: toolUse.name, input: toolUse.input, raw };
  if (toolResult != null) {
    const blocks = objectsIn(fieldOf(toolResult, 'content'));
    const contents = blocks.map(({ json, text }) => json ?? text).filter((content) => content != null);
    const attachments = blocks.filter(({ json, text }) => (json ?? text) == null).map(readBlock);
    return { type: 'toolResult', id: fieldOf(toolResult, 'toolUseId'), name: undefined, contents, attachments, raw };
  }
  if (typeof raw.text === 'string') return textOrOther(raw);
  if (raw.cachePoint != null) return { type: 'mark', raw };
  if (isJsonObject(reasoningContent)) {
    const { reasoningText, redactedContent } = reasoningContent;
    const sealed = fieldOf(reasoningText, 'signature') ?? redactedContent;
    return { type: 'reasoning', text: fieldOf(reasoningText, 'text'), sealed, signed: Boolean(sealed), raw };
  }
  const kind = MEDIA_KINDS.find((name) => raw[name] != null);
  const source = kind && fieldOf(raw[kind], 'source');
  if (kind && (fieldOf(source, 'text') ?? fieldOf(source, 'content')) == null)
    return { ...media(raw, kind, fieldOf(source, 'bytes')), isText: TEXT_FORMATS.has(fieldOf(raw[kind], 'format')) };
  // Text that a guardrail is to check sits two levels down.
  return textOrOther(raw, fieldAt(raw, 'guardContent', 'text', 'text'));
}

export const bedrock: MessageFormat<BedrockRequest> = {
  title: 'Bedrock',
  host: 'bedrock',
  fields: { system: 'system', messages: 'messages' },
  takesAddedMessages: false,
  joinsToolResults: true,
  body: bedrockBody,

  marks: {
    lookBack: 20,
    // A mark straight after a document is refused, unless that is a PDF.
    fits: (part) =>
      part.type === 'media'
        ? part.kind === 'image' || fieldOf(part.raw.document, 'format') === 'pdf'
        : part.type !== 'other',
    on: ({ raw }) => ttlsOf(raw?.cachePoint),
    stripFor: () => (raw) => ({
      ...raw,
      content: objectsIn(raw.content).filter(({ cachePoint }) => cachePoint == null),
    }),
  },

  misfit: (raw) =>
    wrongRole(raw, ['user', 'assistant', 'system']) ??
    foreignField(raw, ['parts', 'tool_calls']) ??
    notBlocks(raw, 'content') ??
    (objectsIn(raw.content).some(({ type }) => type != null) ? 'a content block has a type' : undefined),

  read(raw) {
    const parts = partsOf(raw.content, readBlock);
    return { role: raw.role === 'user' ? userOrTool(parts) : (raw.role as Role), parts, raw };
  },

  write: (call) => writeInBlocks(call, writer) as BedrockRequest,

  transcript: transcriptOf,

  plainMessage: (role, text) => ({ role, content: [{ text }] }),
};

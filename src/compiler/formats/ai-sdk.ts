import type { AiSdkRequest } from '../../../schemas/formats.js';
import { isJsonObject, type JsonObject } from '../../../schemas/json.js';
import { aiSdkBody } from './ai-sdk-body.js';
import { aiSdkMarks, marked } from './ai-sdk-marks.js';
import { extended, blocksOf, fieldAt, fieldOf, NONE, partsOf, textOrOther, toolResult, typedMedia } from './content.js';
import type { MessageFormat } from './format.js';
import { originalOf, type Host, type Markable, type NewMessage, type Part, type Role, type Text } from './message.js';
import { ANTHROPIC_BLOCKS, foreignBlock, foreignField, notBlocks, RESPONSES_BLOCKS, wrongRole } from './misfits.js';

const FOREIGN_BLOCKS = ['image_url', ...ANTHROPIC_BLOCKS, ...RESPONSES_BLOCKS];
const FILE_TYPE = /^(?:image|file|media|reasoning-file)/;

function readPart(raw: JsonObject): Part {
  const { type, toolName } = raw;
  switch (type) {
    case 'text': {
      const isSummary =
        fieldOf(fieldOf(raw.providerOptions, 'anthropic'), 'type') === 'compaction' && typeof raw.text === 'string';
      const signed = isSummary && fieldAt(raw, 'providerOptions', 'anthropic', 'signature') != null;
      return isSummary ? { type: 'compaction', text: raw.text as string, signed, raw } : textOrOther(raw);
    }
    case 'tool-call': {
      const sealed = fieldOf(fieldOf(raw.providerOptions, 'google'), 'thoughtSignature');
      return { type: 'toolCall', id: raw.toolCallId, name: toolName, input: raw.input, sealed, raw };
    }
    case 'tool-result': {
      const value = fieldOf(raw.output, 'value') ?? fieldOf(raw.output, 'reason');
      if (fieldOf(raw.output, 'type') === 'content') return toolResult(raw, raw.toolCallId, toolName, value, readPart);
      return { type: 'toolResult', id: raw.toolCallId, name: toolName, contents: [value], attachments: NONE, raw };
    }
    case 'reasoning': {
      const { anthropic, bedrock, amazonBedrock, openai } = isJsonObject(raw.providerOptions)
        ? raw.providerOptions
        : ({} as JsonObject);
      const claude = anthropic ?? amazonBedrock ?? bedrock;
      const signature =
        fieldOf(claude, 'signature') ?? fieldOf(claude, 'redactedData') ?? fieldOf(claude, 'redactedContent');
      const sealed = signature ?? fieldOf(openai, 'reasoningEncryptedContent');
      return { type, text: raw.text, sealed, signed: Boolean(signature), raw };
    }
  }
  // Version 7 may wrap a file's data, and a file given as text is counted as that.
  const data = raw.image ?? raw.data ?? raw.url;
  if (typeof type !== 'string' || !FILE_TYPE.test(type) || fieldOf(data, 'type') === 'text')
    return { type: 'other', raw };
  const mediaType = type.startsWith('image') ? 'image' : raw.mediaType;
  return typedMedia(
    raw,
    mediaType,
    fieldOf(data, 'data') ?? fieldOf(data, 'url') ?? data,
    fieldAt(raw, 'providerOptions', 'openai', 'imageDetail'),
  );
}

/** A system message holds a string, so its mark is on the message. */
function writeSystem({ text, mark }: Markable<Text>, host: Host | undefined, replaces?: JsonObject): JsonObject {
  const message = { ...replaces, role: 'system', content: text };
  return mark ? marked(message, mark, host) : message;
}

function writeNew({ role, parts, replaces }: NewMessage, host: Host | undefined): JsonObject {
  if (role === 'system') return writeSystem(parts[0] as Text, host, replaces);
  const content = blocksOf(parts, {
    text: (text) => ({ type: 'text', text }),
    marked: (part, ttl) => [marked(part, ttl, host)],
  });
  return extended(replaces ?? { role }, { content });
}

/** Version 7 calls `system` `instructions`, but takes both, and version 6 would pass over the new name. */
export const aiSdk: MessageFormat<AiSdkRequest> = {
  title: 'Vercel AI SDK',
  host: undefined,
  fields: { system: 'system', messages: 'messages' },
  takesAddedMessages: false,
  joinsToolResults: false,
  body: aiSdkBody,

  marks: aiSdkMarks,

  misfit: (raw) =>
    wrongRole(raw, ['system', 'user', 'assistant', 'tool']) ??
    foreignField(raw, ['parts', 'tool_calls', 'tool_call_id']) ??
    (raw.role === 'system' && typeof raw.content !== 'string' ? 'its "content" is not a string' : undefined) ??
    notBlocks(raw, 'content', raw.role !== 'tool') ??
    foreignBlock(raw, FOREIGN_BLOCKS),

  read: (raw) => ({ role: raw.role as Role, parts: partsOf(raw.content, readPart), raw }),

  write({ system: texts, messages: outgoing, host }) {
    const system = texts.flat().map((text) => writeSystem(text, host)) as AiSdkRequest['system'] & unknown[];
    const messages = outgoing.map((message) => message.raw ?? writeNew(message, host));
    const request: AiSdkRequest = system.length > 0 ? { system, messages } : { messages };
    const later = outgoing.filter(({ role }) => role === 'system');
    const added = later.filter((message) => !originalOf(message));
    if (added.length === 0) return request;
    // The SDK guards against system messages in a history. Only the caller may lift that for one of its own.
    if (added.length === later.length) request.allowSystemInMessages = true;
    // Without a prompt, Anthropic's package would make the first system message the prompt.
    if (!request.system && host === 'anthropic')
      request.providerOptions = { anthropic: { midConversationSystemMessages: true } };
    return request;
  },

  transcript: ({ system = [], messages }) => [...system, ...messages],

  plainMessage: (role, content) => ({ role, content }),
};

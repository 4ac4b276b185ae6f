import type { CacheTtl } from '../../../schemas/call.js';
import type { AiSdkRequest } from '../../../schemas/formats.js';
import { isJsonObject, type JsonObject } from '../../../schemas/json.js';
import { aiSdkBody } from './ai-sdk-body.js';
import {
  blocksOf,
  fieldAt,
  fieldOf,
  NONE,
  objectsIn,
  partsOf,
  textOrOther,
  toolResult,
  ttlField,
  ttlsOf,
  typedMedia,
} from './content.js';
import type { MessageFormat } from './format.js';
import type { Host, Markable, NewMessage, Part, Role, Text } from './message.js';
import { ANTHROPIC_BLOCKS, foreignBlock, foreignField, notBlocks, RESPONSES_BLOCKS, wrongRole } from './misfits.js';

const FOREIGN_BLOCKS = ['image_url', ...ANTHROPIC_BLOCKS, ...RESPONSES_BLOCKS];
const FILE_TYPE = /^(?:image|file|media|reasoning-file)/;

/** For each provider package: the option that it reads as a cache mark, and that option's value. */
const MARKS: Partial<Record<Host, readonly [option: string, value: (ttl: CacheTtl) => JsonObject]>> = {
  anthropic: ['cacheControl', (ttl) => ({ type: 'ephemeral', ...ttlField(ttl) })],
  bedrock: ['cachePoint', (ttl) => ({ type: 'default', ...ttlField(ttl) })],
  openai: ['promptCacheBreakpoint', () => ({ mode: 'explicit' })],
};

function readPart(raw: JsonObject): Part {
  const { type, toolName } = raw;
  switch (type) {
    case 'text':
      return textOrOther(raw);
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
  if (typeof type !== 'string' || !FILE_TYPE.test(type)) return { type: 'other', raw };
  const data = raw.image ?? raw.data;
  const mediaType = type.startsWith('image') ? 'image' : raw.mediaType;
  return typedMedia(
    raw,
    mediaType,
    fieldOf(data, 'data') ?? data,
    fieldAt(raw, 'providerOptions', 'openai', 'imageDetail'),
  );
}

function marksOn(holder: unknown): readonly CacheTtl[] {
  const options = fieldOf(holder, 'providerOptions');
  if (!isJsonObject(options)) return NONE;
  const { anthropic, bedrock, amazonBedrock, openai } = options;
  const claude = fieldOf(anthropic, 'cacheControl') ?? fieldOf(anthropic, 'cache_control');
  return ttlsOf(claude ?? fieldOf(amazonBedrock ?? bedrock, 'cachePoint') ?? fieldOf(openai, 'promptCacheBreakpoint'));
}

function marked(holder: JsonObject, ttl: CacheTtl, host: Host | undefined): JsonObject {
  const mark = host && MARKS[host];
  if (!mark) return holder;
  const options = holder.providerOptions as Record<string, JsonObject> | undefined;
  return { ...holder, providerOptions: { ...options, [host]: { ...options?.[host], [mark[0]]: mark[1](ttl) } } };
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
    marked: (part, ttl) => marked(part, ttl, host),
  });
  return { ...(replaces ?? { role }), content };
}

/** Version 7 calls `system` `instructions`, but takes both, and version 6 would pass over the new name. */
export const aiSdk: MessageFormat<AiSdkRequest> = {
  title: 'Vercel AI SDK',
  host: undefined,
  fields: { system: 'system', messages: 'messages' },
  takesAddedMessages: false,
  joinsToolResults: false,
  body: aiSdkBody,

  marks: {
    lookBack: 20,
    fits(part, { role }, host) {
      if (part.type === 'toolResult')
        return role === 'tool' && (host !== 'openai' || fieldOf(part.raw.output, 'type') !== 'content');
      if (role === 'assistant') return host !== 'openai' && part.type === 'text';
      return part.type === 'text' || (part.type === 'media' && part.kind === 'image');
    },
    on(part, message) {
      // A message's own mark stands for one on its last part.
      const outer = part === message.parts.at(-1) ? marksOn(message.raw ?? message.replaces) : NONE;
      if (part.type !== 'toolResult') return outer.length > 0 ? outer : marksOn(part.raw);
      const { output } = part.raw;
      return [...objectsIn(fieldOf(output, 'value')), output, part.raw].flatMap(marksOn).concat(outer);
    },
  },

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
    const added = later.filter((message) => !(message.raw ?? message.replaces));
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

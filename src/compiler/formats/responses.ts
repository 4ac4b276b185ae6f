import type { ResponsesRequest } from '../../../schemas/formats.js';
import { isJsonObject, type JsonObject } from '../../../schemas/json.js';
import { extended, fieldOf, media, objectsIn, partsOf, textOrOther, toolResult } from './content.js';
import type { MessageFormat } from './format.js';
import type { Message, NewMessage, Part, Role } from './message.js';
import { AI_SDK_BLOCKS, ANTHROPIC_BLOCKS, foreignBlock, foreignField, notBlocks, wrongRole } from './misfits.js';
import { contentOf, markedResult, marksOn, SPEAKERS, writeList, writerOf } from './openai-content.js';
import { responsesBody } from './responses-body.js';

const ROLE_NAMES = Object.keys(SPEAKERS);
const FOREIGN_BLOCKS = ['text', 'image_url', 'file', 'image', ...ANTHROPIC_BLOCKS, ...AI_SDK_BLOCKS];
const RESULTS_WITH_BLOCKS = new Set<unknown>(['function_call_output', 'custom_tool_call_output']);

const writer = writerOf('input_text');

/** A message may leave out its type, and so may a reference, which is an id alone. */
function isMessage({ type, role, id, content }: JsonObject): boolean {
  return type == null ? (role ?? content) != null || id == null : type === 'message';
}

function readBlock(raw: JsonObject): Part {
  const { type } = raw;
  if (type === 'input_image' || type === 'computer_screenshot') return media(raw, 'image', raw.image_url, raw.detail);
  if (type === 'input_audio') return media(raw, 'audio', fieldOf(raw.input_audio, 'data') ?? raw.audio_url);
  return type === 'input_file' ? media(raw, 'document', raw.file_data, raw.detail) : textOrOther(raw);
}

/** Each kind of tool has item types of its own, so these go by the fields that pair them. */
function readItem(raw: JsonObject): [Role, Part] {
  const type = typeof raw.type === 'string' ? raw.type : 'item_reference';
  if (type.endsWith('_output')) {
    const output =
      fieldOf(raw.output, 'type') === 'computer_screenshot' ? [raw.output] : (raw.output ?? raw.tools ?? raw.result);
    return ['tool', toolResult(raw, raw.call_id ?? raw.id, raw.name, output, readBlock)];
  }
  if (type === 'mcp_approval_response')
    return ['tool', toolResult(raw, raw.approval_request_id, undefined, raw.reason, readBlock)];
  if (raw.call_id != null || type === 'mcp_approval_request') {
    const input = raw.arguments ?? raw.input ?? raw;
    return ['assistant', { type: 'toolCall', id: raw.call_id ?? raw.id, name: raw.name, input, raw }];
  }
  if (type === 'reasoning') {
    const text = [...objectsIn(raw.summary), ...objectsIn(raw.content)].map((block) => block.text).join('\n');
    return ['assistant', { type, text, sealed: raw.encrypted_content, signed: false, raw }];
  }
  if (type === 'image_generation_call') return ['assistant', media(raw, 'image', raw.result)];
  // An item such as `additional_tools` has a role.
  const role = raw.role === 'developer' ? 'system' : type.endsWith('_call') ? 'assistant' : 'other';
  return [role, { type: 'other', staysLast: type === 'compaction_trigger', raw }];
}

function writeNew({ role, parts, replaces }: NewMessage): JsonObject {
  if (role === 'tool') return extended(replaces ?? {}, { output: markedResult(replaces?.output, writer) });
  return extended(replaces ?? { role: role === 'system' ? 'developer' : role }, { content: contentOf(parts, writer) });
}

/** The prompt is the first input item, because `instructions` takes no cache mark. */
export const responses: MessageFormat<ResponsesRequest> = {
  title: 'OpenAI Responses',
  host: 'openai',
  fields: { messages: 'input' },
  takesAddedMessages: true,
  joinsToolResults: false,
  body: responsesBody,

  marks: {
    lookBack: 20,
    fits: ({ type, raw }, { role }) =>
      type === 'toolResult'
        ? RESULTS_WITH_BLOCKS.has(raw.type) && !isJsonObject(raw.output)
        : role !== 'assistant' && (type === 'text' || (type === 'media' && raw.type !== 'input_audio')),
    on: (part) => marksOn(part, 'output'),
  },

  misfit: (raw) =>
    isMessage(raw)
      ? (wrongRole(raw, ROLE_NAMES) ??
        foreignField(raw, ['parts', 'tool_calls', 'tool_call_id']) ??
        notBlocks(raw, 'content', true) ??
        foreignBlock(raw, FOREIGN_BLOCKS))
      : undefined,

  read(raw): Message {
    if (isMessage(raw))
      return { role: SPEAKERS[raw.role as string] as Role, parts: partsOf(raw.content, readBlock), raw };
    const [role, part] = readItem(raw);
    return { role, parts: [part], raw };
  },

  write: (call) => ({ input: writeList(call, writeNew) }),

  transcript: ({ input }) => input,

  plainMessage: (role, content) => ({ role, content }),
};

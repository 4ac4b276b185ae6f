import type { BedrockRequest } from '../../../schemas/formats.js';
import { isJsonObject, type JsonObject } from '../../../schemas/json.js';
import { fieldOf, objectsIn, partsOf, textOrOther, transcriptOf, userOrTool, writeMessages } from './content.js';
import type { MessageFormat } from './format.js';
import type { Part, Role } from './message.js';
import { foreignField, notBlocks, wrongRole } from './misfits.js';

/** A cache mark is a block of its own here, in which the user says nothing. */
const isMark = ({ raw }: Part): boolean => raw?.cachePoint != null;

function readBlock(raw: JsonObject): Part {
  const { toolUse, toolResult } = raw;
  if (isJsonObject(toolUse)) return { type: 'toolCall', id: toolUse.toolUseId, name: toolUse.name, raw };
  if (toolResult != null) {
    const contents = objectsIn(fieldOf(toolResult, 'content')).map(({ json, text }) => json ?? text);
    return { type: 'toolResult', id: fieldOf(toolResult, 'toolUseId'), name: undefined, contents, raw };
  }
  // Text that a guardrail is to check sits two levels down.
  return textOrOther(raw, fieldOf(fieldOf(raw.guardContent, 'text'), 'text'));
}

export const bedrock: MessageFormat<BedrockRequest> = {
  title: 'Bedrock',
  takesAddedMessages: false,
  cacheMarks: { most: 4, countIn: ({ parts }) => parts.filter(isMark).length },

  misfit: (raw) =>
    wrongRole(raw, ['user', 'assistant', 'system']) ??
    foreignField(raw, ['parts', 'tool_calls']) ??
    notBlocks(raw, 'content') ??
    (objectsIn(raw.content).some(({ type }) => type != null) ? 'a content block has a type' : undefined),

  read(raw) {
    const parts = partsOf(raw.content, readBlock);
    const role = raw.role === 'user' ? userOrTool(parts.filter((part) => !isMark(part))) : (raw.role as Role);
    return { role, parts, raw };
  },

  write(call) {
    const messages = writeMessages(call, 'content', (text) => ({ text }));
    const system = call.system.flatMap(({ text, cached }) => [
      { text },
      ...(cached ? [{ cachePoint: { type: 'default' as const } }] : []),
    ]);
    return system.length > 0 ? { system, messages } : { messages };
  },

  transcript: transcriptOf,

  plainMessage: (role, text) => ({ role, content: [{ text }] }),
};

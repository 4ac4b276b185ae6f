// What OpenAI's two APIs have in common.
import type { CacheTtl } from '../../../schemas/call.js';
import type { JsonObject } from '../../../schemas/json.js';
import { blocksOf, extended, fieldOf, objectsIn, ttlsOf, type BlockWriter } from './content.js';
import type { Call, Markable, NewMessage, Part, Role } from './message.js';

export const SPEAKERS: Record<string, Role> = {
  system: 'system',
  developer: 'system',
  user: 'user',
  assistant: 'assistant',
};

/** A mark lasts 30 minutes here, whatever `cacheTtl` says. */
function marked(block: JsonObject): JsonObject {
  return extended(block, { prompt_cache_breakpoint: { mode: 'explicit' } });
}

export function writerOf(textType: string): BlockWriter {
  return { text: (text) => ({ type: textType, text }), marked: (block) => [marked(block)] };
}

/** One text of promptc's own is a bare string, unless it needs a block to carry a mark. */
export function contentOf(parts: readonly Markable<Part>[], writer: BlockWriter): string | JsonObject[] {
  const [first] = parts;
  return parts.length === 1 && first?.type === 'text' && !first.raw && !first.mark
    ? first.text
    : blocksOf(parts, writer);
}

/** A tool's result, as blocks with a mark on the last. */
export function markedResult(content: unknown, writer: BlockWriter): JsonObject[] {
  const blocks = typeof content === 'string' ? [writer.text(content)] : objectsIn(content);
  return blocks.map((block, index) => (index === blocks.length - 1 ? marked(block) : block));
}

/** The system text leads the messages, in one list. */
export function writeList({ system, messages }: Call, writeNew: (message: NewMessage) => JsonObject): JsonObject[] {
  return [
    ...system.map((parts) => writeNew({ role: 'system', parts })),
    ...messages.map((message) => message.raw ?? writeNew(message)),
  ];
}

export function marksOn(part: Part, resultField: string): readonly CacheTtl[] {
  if (part.type !== 'toolResult') return ttlsOf(part.raw?.prompt_cache_breakpoint);
  return objectsIn(part.raw[resultField]).flatMap((block) => ttlsOf(block.prompt_cache_breakpoint));
}

export function forcesTool(choice: unknown): boolean {
  // A list of allowed tools has a mode, which Chat Completions keeps one level down. Any other object names a tool.
  const mode = typeof choice === 'string' ? choice : fieldOf(fieldOf(choice, 'allowed_tools') ?? choice, 'mode');
  return mode === undefined ? choice != null : mode === 'required';
}

/** Chat Completions keeps a list of allowed tools, and a function's name, one level down. */
export function chosenTools(choice: unknown): unknown[] {
  const allowed = fieldOf(fieldOf(choice, 'allowed_tools') ?? choice, 'tools');
  return objectsIn(allowed ?? [choice])
    .filter(({ type }) => type === 'function')
    .map((tool) => fieldOf(tool.function ?? tool, 'name'));
}

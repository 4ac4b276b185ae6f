// What OpenAI's two APIs have in common.
import type { CacheTtl } from '../../../schemas/call.js';
import type { JsonObject } from '../../../schemas/json.js';
import { blocksOf, fieldOf, NONE, objectsIn, ttlsOf, type BlockWriter } from './content.js';
import type { Options } from './format.js';
import type { Markable, Part, Role } from './message.js';

export const SPEAKERS: Record<string, Role> = {
  system: 'system',
  developer: 'system',
  user: 'user',
  assistant: 'assistant',
};

/** A mark lasts 30 minutes here, whatever `cacheTtl` says. */
function marked(block: JsonObject): JsonObject {
  return { ...block, prompt_cache_breakpoint: { mode: 'explicit' } };
}

export function writerOf(textType: string): BlockWriter {
  return { text: (text) => ({ type: textType, text }), marked };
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

export function marksOn(part: Part, resultField: string): readonly CacheTtl[] {
  if (part.type !== 'toolResult') return ttlsOf(part.raw?.prompt_cache_breakpoint);
  const blocks = objectsIn(part.raw[resultField]);
  return blocks.length === 0 ? NONE : blocks.flatMap((block) => ttlsOf(block.prompt_cache_breakpoint));
}

export function readToolChoice(choice: unknown): Options['toolChoice'] {
  // A list of allowed tools has a mode, which Chat Completions keeps one level down.
  const mode = typeof choice === 'string' ? choice : fieldOf(fieldOf(choice, 'allowed_tools') ?? choice, 'mode');
  if (mode === undefined) return choice == null ? undefined : 'named';
  return mode === 'required' ? 'any' : mode === 'none' ? 'none' : 'auto';
}

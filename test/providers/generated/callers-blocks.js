import { AUTHORED } from '../calls.js';

const MARKS = new Set([
  'cache_control',
  'cachePoint',
  'cacheControl',
  'prompt_cache_breakpoint',
  'promptCacheBreakpoint',
]);

/** Also without the objects that held nothing but a mark. */
function withoutMarks(value) {
  if (value === null || typeof value !== 'object') return value;
  if (Array.isArray(value)) return value.map(withoutMarks).filter((each) => each !== undefined);
  const entries = Object.entries(value);
  const kept = entries
    .map(([key, each]) => [key, MARKS.has(key) ? undefined : withoutMarks(each)])
    .filter(([, each]) => each !== undefined);
  return kept.length === 0 && entries.length > 0 ? undefined : Object.fromEntries(kept);
}

/** A bare string has to become a block to take a mark or a neighbour. */
function asBlock(block) {
  if (typeof block === 'string') return { text: block };
  const { type, ...rest } = block;
  return type === 'text' || type === 'input_text' ? rest : block;
}

/** Each block that is not promptc's own, beside the other fields of its message. It must be the same after a compile. */
export function callersBlocks(messages) {
  return withoutMarks(messages).flatMap(({ content, parts, output, ...message }) =>
    [content ?? parts ?? output ?? {}]
      .flat()
      .map((block) => ({ message, block: asBlock(block) }))
      .filter(({ block }) => !block.text?.trimStart().startsWith(AUTHORED)),
  );
}

import type { CacheMark, InputPrice, InputTokens } from '../../../schemas/compile-result.js';
import type { JsonObject } from '../../../schemas/json.js';
import type { WholeCall } from '../plan/call.js';
import { authorOf } from '../write/order.js';
import type { Marked } from '../write/cache-marks.js';
import type { Written } from '../write/write.js';

const DOLLAR_DIGITS = 8;

/** Each mark's place in `request`. */
export function explainMarks({ format, model }: WholeCall, { request, marked }: Written): CacheMark[] {
  const { system: systemField, messages: messagesField } = format.fields;
  const leading = ((request as JsonObject)[messagesField] as unknown[]).length - marked.messages.length;
  return marked.marks.map(({ reason, message, part, ttl }) => {
    const life = model.takesLongMarks ? { ttl } : {};
    if (reason !== 'stableSystem') return { reason, path: [messagesField, leading + message], block: part, ...life };
    return { reason, path: [systemField ?? messagesField, message], ...(!systemField && { block: 0 }), ...life };
  });
}

/** `stableShare` is the part of the prompt that is the same for every call. */
export function explainPrice(
  { model }: WholeCall,
  { marked }: Written,
  tokens: InputTokens,
  stableShare: number,
): InputPrice | undefined {
  const { listing, family, takesMarks, fewestCachedTokens } = model;
  if (!listing) return undefined;
  const cachesByItself = family === 'gpt' || family === 'o' || family === 'gemini';
  const reach =
    cachesByItself && !(takesMarks && marked.marks.length > 0)
      ? tokens.total
      : markedTokens(marked, tokens, stableShare);
  const cached = reach < fewestCachedTokens ? 0 : reach;
  const priceOf = (usage: Record<string, number>): number =>
    Number(listing.inputPrice({ input_tokens: tokens.total, ...usage }).toFixed(DOLLAR_DIGITS));
  const lasting = marked.marks.at(-1)?.ttl === '1h' ? cached : 0;
  return {
    withoutCache: priceOf({}),
    withCache: priceOf({ cache_read_tokens: cached }),
    firstCall: priceOf(takesMarks ? { cache_write_tokens: cached, cache_write_1h_tokens: lasting } : {}),
  };
}

/** All up to the last mark. */
function markedTokens({ marks, messages }: Marked, { total, tools, prompt }: InputTokens, stableShare: number): number {
  const last = marks.at(-1);
  if (!last) return 0;
  if (last.reason === 'stableSystem') return tools + Math.round(prompt * stableShare);
  const after = messages
    .slice(last.message)
    .flatMap(({ parts }, index) => (index === 0 ? parts.slice(last.part + 1) : parts));
  return after.reduce((rest, part) => rest - (authorOf(part)?.tokens ?? 0), total);
}

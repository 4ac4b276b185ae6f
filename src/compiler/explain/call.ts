import type { CacheMark, Explanation, InputPrice } from '../../../schemas/compile-result.js';
import type { JsonObject } from '../../../schemas/json.js';
import type { Counted } from '../fit/fit.js';
import { originalOf, type Outgoing } from '../formats/message.js';
import type { WholeCall } from '../plan/call.js';
import type { Marked, SetMark } from '../write/cache-marks.js';
import { authorOf } from '../write/order.js';
import type { Written } from '../write/write.js';

const DOLLAR_DIGITS = 8;

type CallExplanation = Pick<Explanation, 'fit' | 'price'> & { marks: CacheMark[] };

/** `stableShare` is the part of the prompt that is the same for every call. */
export function explainCall(call: WholeCall, counted: Counted, written: Written, stableShare: number): CallExplanation {
  const { inputTokens, limit, counts, droppedTokens } = counted;
  const marks = written.marked.marks.map((mark) => ({
    ...placeOf(mark, call, written),
    tokens:
      mark.reason === 'stableSystem'
        ? inputTokens.tools + Math.round(inputTokens.prompt * stableShare)
        : inputTokens.total - tokensAfter(mark, written.marked, counts),
  }));
  const { window } = call.model;
  const fit = { ...(window && { window }), ...(limit < Infinity && { limit }), droppedTokens };
  const price = priceOf(call, inputTokens.total, marks);
  return { marks, fit, ...(price && { price }) };
}

function sum(counts: readonly number[]): number {
  return counts.reduce((total, tokens) => total + tokens, 0);
}

/** Where a mark is in `request`. */
function placeOf(mark: SetMark, { format, model }: WholeCall, { request, marked }: Written): Omit<CacheMark, 'tokens'> {
  const { reason, message, part, ttl } = mark;
  const { system: systemField, messages: messagesField } = format.fields;
  const leading = ((request as JsonObject)[messagesField] as unknown[]).length - marked.messages.length;
  const life = model.takesLongMarks ? { ttl } : {};
  if (reason !== 'stableSystem') return { reason, path: [messagesField, leading + message], block: part, ...life };
  return { reason, path: [systemField ?? messagesField, message], ...(!systemField && { block: 0 }), ...life };
}

/** A caller's message has one count, so it lies on the side of the mark on which it begins. */
function tokensAfter({ message, part }: SetMark, { messages }: Marked, kept: readonly number[]): number {
  const [holder, later] = [messages[message] as Outgoing, messages.slice(message + 1)];
  const holdsOnlyAuthored = holder.parts.slice(0, part + 1).every(authorOf);
  const callers = [...(holdsOnlyAuthored ? [holder] : []), ...later].filter(originalOf).length;
  const parts = [holder.parts.slice(part + 1), ...later.map((each) => each.parts)].flat();
  return sum(parts.map((each) => authorOf(each)?.tokens ?? 0)) + sum(kept.slice(Math.max(0, kept.length - callers)));
}

function priceOf({ model }: WholeCall, total: number, marks: readonly CacheMark[]): InputPrice | undefined {
  const { listing, family, takesMarks, fewestCachedTokens } = model;
  if (!listing) return undefined;
  const last = marks.at(-1);
  const cachesByItself = family === 'gpt' || family === 'o' || family === 'gemini';
  const reach = last?.tokens ?? (cachesByItself ? total : 0);
  const cached = reach < fewestCachedTokens ? 0 : reach;
  const priceWith = (usage: Record<string, number>): number =>
    Number(listing.inputPrice({ input_tokens: total, ...usage }).toFixed(DOLLAR_DIGITS));
  const lasting = last?.ttl === '1h' ? cached : 0;
  return {
    withoutCache: priceWith({}),
    withCache: priceWith({ cache_read_tokens: cached }),
    firstCall: priceWith(takesMarks ? { cache_write_tokens: cached, cache_write_1h_tokens: lasting } : {}),
  };
}

import type { CompileResult, Explanation } from '../../schemas/compile-result.js';
import { section } from './table.js';
import { count, oneLine } from './terminal.js';

const dollars = (amount: number): string => `$${amount.toLocaleString('en', { maximumSignificantDigits: 3 })}`;

/** For a compile with a model: what the whole call comes to. */
export function callSummary({ model, inputTokens, droppedMessages }: CompileResult): string[] {
  if (!inputTokens) return [];
  const { total, prompt, tools, messages } = inputTokens;
  const cut = droppedMessages ? ` ${count(droppedMessages, 'old message')} did not fit.` : '';
  const parts = `prompt ${prompt}, tools ${tools}, messages ${messages}`;
  return [`The whole call to ${oneLine(model ?? '')} has about ${count(total, 'token')} (${parts}).${cut}`];
}

export function cacheLines({ cache: { marks = [] }, price }: Explanation): string[] {
  return [
    ...(price
      ? [
          `Its input costs ${dollars(price.withoutCache)} without the cache, ${dollars(price.firstCall)} at first, and ${dollars(price.withCache)} once it is cached.`,
        ]
      : []),
    ...section(
      ['CACHE MARK', 'PLACE', 'LASTS'],
      marks.map(({ reason, path, block, ttl = '' }) => [
        reason,
        path.join('.') + (block === undefined ? '' : `, block ${block}`),
        ttl,
      ]),
    ),
  ];
}

import type { JSX } from 'preact';
import type { Schemas } from '../api/types';
import { count, dollars, number } from '../format';
import type { Compiled } from './compile';

const MARKS: Record<Schemas['CacheMark']['reason'], string> = {
  stableSystem: 'the stable text',
  examples: 'the examples',
  previousTurn: 'the previous turn',
  aheadOfChange: 'earlier turns',
  endOfHistory: 'the history',
};

export function share(tokens: number, whole: number): string {
  return `${(100 * tokens) / Math.max(whole, 1)}%`;
}

/** The call against its window. Once messages are cut, it is against the limit that cut them, which can be far less. */
export function WindowBar({ total, fit }: { total: number; fit: Schemas['Fit'] }): JSX.Element {
  const { window = 0, limit, droppedTokens } = fit;
  const whole = Math.max(droppedTokens > 0 ? 0 : window, limit ?? 0, total + droppedTokens);
  return (
    <div class="meter" aria-hidden="true">
      <span title="What is sent" style={{ width: share(total, whole) }} />
      {droppedTokens > 0 && <span class="cut" title="What was cut" style={{ width: share(droppedTokens, whole) }} />}
      {limit !== undefined && <i class="limit" title="The limit" style={{ left: share(limit, whole) }} />}
    </div>
  );
}

function Price({ price }: { price?: Schemas['InputPrice'] }): JSX.Element {
  if (!price) return <>promptc knows no price for this model.</>;
  const { withoutCache, withCache, firstCall } = price;
  const full = <strong>{dollars(withoutCache)}</strong>;
  if (withCache === withoutCache) return <>{full}, with or without the cache.</>;
  return (
    <>
      {full} without the cache, <strong>{dollars(withCache)}</strong> with it
      {firstCall !== withoutCache && `, ${dollars(firstCall)} to fill it`}.
    </>
  );
}

export function CallSummary({ compiled }: { compiled: Compiled }): JSX.Element {
  const { explain, droppedMessages = 0, dropped = [] } = compiled;
  const marks = explain.cache.marks ?? [];
  const cut = [
    ...(droppedMessages > 0
      ? [`the oldest ${count(droppedMessages, 'message')} (≈${count(explain.fit?.droppedTokens ?? 0, 'token')})`]
      : []),
    ...dropped.map(({ kind, name }) => `${kind} ${name}`),
  ];
  return (
    <dl class="call-summary">
      <dt>Cut</dt>
      <dd>
        {droppedMessages > 0 && <span class="cut" />}
        {cut.join(', ') || 'Nothing.'}
      </dd>
      <dt>Cache marks</dt>
      <dd>
        {marks.map(({ reason, tokens }) => `▲\u00a0${number(tokens)} after ${MARKS[reason]}`).join(', ') || 'None.'}
      </dd>
      <dt>Input price</dt>
      <dd>
        <Price price={explain.price} />
      </dd>
    </dl>
  );
}

import type { JSX } from 'preact';
import type { Schemas } from '../api/types';
import { count, dollars, number } from '../format';
import type { Compiled } from './compile';

const MARKS: Record<Schemas['CacheMark']['reason'], string> = {
  stableSystem: 'the stable prompt',
  examples: 'the examples',
  previousTurn: 'the previous turn',
  aheadOfChange: 'what precedes the turn text',
  endOfHistory: 'the history',
};

export function share(tokens: number, whole: number): string {
  return `${(100 * tokens) / Math.max(whole, 1)}%`;
}

/** The call, and what was cut from it, against all the room that there is. */
export function WindowBar({ total, fit }: { total: number; fit: Schemas['Fit'] }): JSX.Element {
  const { window = 0, limit, droppedTokens } = fit;
  const whole = Math.max(window, limit ?? 0, total + droppedTokens);
  return (
    <div class="meter" aria-hidden="true">
      <span style={{ width: share(total, whole) }} />
      {droppedTokens > 0 && <span class="cut" style={{ width: share(droppedTokens, whole) }} />}
      {limit !== undefined && <i class="limit" style={{ left: share(limit, whole) }} />}
    </div>
  );
}

function Price({ price }: { price?: Schemas['InputPrice'] }): JSX.Element {
  if (!price) return <>promptc knows no price for this model.</>;
  const { withoutCache, withCache, firstCall } = price;
  return (
    <>
      <strong>{dollars(withoutCache)}</strong> without the cache, <strong>{dollars(withCache)}</strong> with it
      {firstCall !== withoutCache && `, and ${dollars(firstCall)} for the call that fills it`}
      {withCache === withoutCache && ': none of this call can be cached'}.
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
      <dd>{cut.join(', ') || 'Nothing.'}</dd>
      <dt>Cache marks</dt>
      <dd>{marks.map(({ reason, tokens }) => `▲ ${number(tokens)} after ${MARKS[reason]}`).join(', ') || 'None.'}</dd>
      <dt>Input price</dt>
      <dd>
        <Price price={explain.price} />
      </dd>
    </dl>
  );
}

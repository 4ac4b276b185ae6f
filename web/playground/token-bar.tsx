import type { JSX } from 'preact';
import { count, number } from '../format';
import { CallSummary, share, WindowBar } from './call-summary';
import type { Compiled } from './compile';
import { STRIPE_NAMES, stripesOf, sum, totalsOf } from './stripes';

/** More stripes than this would be too thin to see. */
const MOST_STRIPES = 200;

function roomOf({ explain: { fit }, revision, rollout }: Compiled, budget: number | undefined): string {
  const facts = [
    fit && (fit.window ? `of a window of ${number(fit.window)}` : 'of an unknown window'),
    fit?.limit !== undefined && `limit ${number(fit.limit)}`,
    budget !== undefined && `${fit ? 'text budget' : 'of a budget of'} ${number(budget)}`,
    `revision ${revision}`,
    rollout,
  ];
  return facts.filter(Boolean).join(' · ');
}

export function TokenBar({ compiled, budget }: { compiled?: Compiled; budget?: number }): JSX.Element {
  if (!compiled) {
    return (
      <div class="tokens">
        <p class="total muted">No result</p>
        <div class="bar" />
      </div>
    );
  }
  const { fit, cache } = compiled.explain;
  const stripes = stripesOf(compiled);
  const totals = totalsOf(stripes);
  const beside = sum(totals.filter(([kind]) => kind === 'chat' || kind === 'turn'));
  const total = compiled.inputTokens?.total ?? compiled.tokens + beside;
  const isExact = !fit && !totals.some(([kind]) => kind === 'chat');
  const whole = fit ? total : Math.max(total, budget ?? 0);
  return (
    <div class="tokens">
      <p class="row">
        <strong class="total">
          {!isExact && '≈'}
          {count(total, fit ? 'input token' : 'token')}
        </strong>
        <span class="muted">{roomOf(compiled, budget)}</span>
      </p>
      {fit && <WindowBar total={total} fit={fit} />}
      <div class="bar" aria-hidden="true">
        <div style={{ width: share(total, whole) }}>
          {(stripes.length > MOST_STRIPES ? totals : stripes).map(([kind, tokens]) => (
            <span data-source={kind} style={{ flexGrow: tokens }} title={STRIPE_NAMES[kind]} />
          ))}
        </div>
      </div>
      {fit ? (
        <div class="marks" aria-hidden="true">
          {cache.marks?.map(({ tokens }) => (
            <span style={{ left: share(tokens, whole) }}>▲</span>
          ))}
        </div>
      ) : (
        <>
          <div class="prefix" style={{ width: share(cache.stableTokens, whole) }} />
          <p class="hint">
            Cacheable prefix: {count(cache.stableTokens, 'token')}
            {cache.brokenBy && (
              <>
                , ended by <code>{cache.brokenBy}</code>
              </>
            )}
            . With a model, you also see the price.
          </p>
        </>
      )}
      <ul
        class="legend"
        aria-label="Tokens by source"
        title="Each piece is counted alone, so the sum can differ from the total."
      >
        {totals.map(([kind, tokens]) => (
          <li key={kind} data-source={kind}>
            {STRIPE_NAMES[kind]} <strong>≈{number(Math.round(tokens))}</strong>
          </li>
        ))}
      </ul>
      {fit && <CallSummary compiled={compiled} />}
    </div>
  );
}

import type { JSX } from 'preact';
import { count, number } from '../format';
import type { Compiled } from './compile';
import { SOURCE_NAMES, type SourceKind } from './sources';

/** More stripes than this would be too thin to see. */
const MOST_STRIPES = 200;

type Share = [kind: SourceKind, tokens: number];

/** In the order of the prompt, so that the cacheable prefix lies under the pieces that it covers. */
function stripesOf({ explain, turn }: Compiled): Share[] {
  const stripes: Share[] = [];
  for (const { source, tokens } of explain.segments) {
    if (source.kind === 'separator') continue;
    const last = stripes.at(-1);
    if (last?.[0] === source.kind) last[1] += tokens;
    else stripes.push([source.kind, tokens]);
  }
  return turn ? [...stripes, ['turn', turn.tokens]] : stripes;
}

function totalsOf(stripes: readonly Share[]): Share[] {
  const totals = new Map<SourceKind, number>();
  for (const [kind, tokens] of stripes) totals.set(kind, (totals.get(kind) ?? 0) + tokens);
  return [...totals];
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
  const total = compiled.tokens + (compiled.turn?.tokens ?? 0);
  const width = (tokens: number): string => `${(100 * tokens) / Math.max(total, budget ?? 0, 1)}%`;
  const stripes = stripesOf(compiled);
  const totals = totalsOf(stripes);
  const { stableTokens, brokenBy } = compiled.explain.cache;
  return (
    <div class="tokens">
      <p class="row">
        <strong class="total">{count(total, 'token')}</strong>
        <span class="muted">
          {budget !== undefined && `of a budget of ${number(budget)} · `}revision {compiled.revision}
        </span>
      </p>
      <div class="bar" aria-hidden="true">
        <div style={{ width: width(total) }}>
          {(stripes.length > MOST_STRIPES ? totals : stripes).map(([kind, tokens]) => (
            <span data-source={kind} style={{ flexGrow: tokens }} title={`${SOURCE_NAMES[kind]}: ${number(tokens)}`} />
          ))}
        </div>
      </div>
      <div class="prefix" style={{ width: width(stableTokens) }} />
      <p class="hint">
        Cacheable prefix: {count(stableTokens, 'token')}
        {brokenBy && (
          <>
            , ended by <code>{brokenBy}</code>
          </>
        )}
      </p>
      <ul
        class="legend"
        aria-label="Tokens by source"
        title="Each piece is counted alone, so the sum can differ from the total."
      >
        {totals.map(([kind, tokens]) => (
          <li key={kind} data-source={kind}>
            {SOURCE_NAMES[kind]} <strong>≈{number(tokens)}</strong>
          </li>
        ))}
      </ul>
    </div>
  );
}

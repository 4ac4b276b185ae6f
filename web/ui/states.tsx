import type { ComponentChildren, JSX } from 'preact';
import type { Pages } from '../state/use-pages';
import type { Query } from '../state/use-query';

export type Tone = 'error' | 'warning' | 'info' | 'ok';

const SIGNS: Record<Tone, string> = { error: '✕', warning: '!', info: 'i', ok: '✓' };

/** A tone has a shape and a name as well as a colour. */
export function Sign({ tone }: { tone: Tone }): JSX.Element {
  return (
    <span class={`sign ${tone}`} role="img" aria-label={tone}>
      {SIGNS[tone]}
    </span>
  );
}

export function Notice(props: { tone: Tone; title?: string; children?: ComponentChildren }): JSX.Element {
  const { tone, title, children } = props;
  return (
    <div class={`notice ${tone}`} role={tone === 'error' ? 'alert' : 'status'}>
      <Sign tone={tone} />
      <div class="stack tight">
        {title && <strong>{title}</strong>}
        {children}
      </div>
    </div>
  );
}

export function ErrorNotice(props: { title?: string; error: Error; retry?: () => void }): JSX.Element {
  return (
    <Notice tone="error" title={props.title}>
      <p class="lines">{props.error.message}</p>
      {props.retry && (
        <p>
          <button type="button" onClick={props.retry}>
            Try again
          </button>
        </p>
      )}
    </Notice>
  );
}

export function Loading(): JSX.Element {
  return (
    <p class="loading" role="status">
      Loading…
    </p>
  );
}

export function Empty({ title, children }: { title: string; children?: ComponentChildren }): JSX.Element {
  return (
    <div class="empty">
      <strong>{title}</strong>
      {children && <p>{children}</p>}
    </div>
  );
}

/** What stands in for a query's data until there is some. */
export function Waiting({ query }: { query: Query<unknown> }): JSX.Element {
  return query.error ? <ErrorNotice error={query.error} retry={query.retry} /> : <Loading />;
}

export function LoadMore({ pages: { more, pending } }: { pages: Pages<unknown> }): JSX.Element | null {
  if (!more) return null;
  return (
    <div class="load-more stack">
      <button type="button" onClick={more}>
        {pending ? 'Loading…' : 'Show more'}
      </button>
    </div>
  );
}

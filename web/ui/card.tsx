import type { ComponentChildren, JSX } from 'preact';

interface Props {
  readonly title: string;
  readonly hint?: ComponentChildren;
  /** A control beside the title. */
  readonly aside?: ComponentChildren;
  readonly children: ComponentChildren;
}

export function Card({ title, hint, aside, children }: Props): JSX.Element {
  return (
    <section class="card stack" aria-label={title}>
      <div class="card-head">
        <div>
          <h2>{title}</h2>
          {hint && <p class="hint">{hint}</p>}
        </div>
        {aside}
      </div>
      {children}
    </section>
  );
}

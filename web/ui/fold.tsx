import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';

/** Its content is rendered only while it is open. */
export function Fold(props: {
  summary: ComponentChildren;
  opened?: boolean;
  children: ComponentChildren;
}): JSX.Element {
  const [open, setOpen] = useState(props.opened);
  return (
    <details class="fold" open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{props.summary}</summary>
      {open && <div class="stack tight">{props.children}</div>}
    </details>
  );
}

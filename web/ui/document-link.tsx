import type { JSX } from 'preact';
import type { Address } from '../api/documents';
import { hrefOf } from '../state/route';

export function DocumentLink({ kind, id, query }: Address & { query?: string }): JSX.Element {
  return (
    <span>
      {kind !== 'site' && <span class="muted">{kind} </span>}
      <a href={hrefOf(kind, id, query)}>{id}</a>
    </span>
  );
}

import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Stored } from '../api/documents';
import { Card } from '../config/form';
import { hrefOf } from '../state/route';
import { useCanWrite } from '../state/session';
import { MoveLabel, RemoveLabel } from './label-dialogs';

/** `version` is the one on show, which labels are set on and moved to. */
export function Labels({ name, current, version }: { name: string; current: Stored; version: number }): JSX.Element {
  const labels = new Map(Object.entries(current.meta.labels ?? {}));
  const [typed, setTyped] = useState('');
  const [asked, setAsked] = useState<{ label: string; remove?: true }>();
  const canWrite = useCanWrite('labels');
  const submit = (event: Event): void => {
    event.preventDefault();
    setAsked({ label: typed });
    setTyped('');
  };
  const dialog = asked && { name, label: asked.label, onClose: () => setAsked(undefined) };
  return (
    <Card title="Labels" hint="A request that names a label gets the version that it points to.">
      {labels.size === 0 && <p class="muted">This prompt has no labels.</p>}
      {[...labels].map(([label, target]) => (
        <div key={label} class="row between">
          <span class="row">
            <span class="badge accent">{label}</span> →
            <a href={hrefOf('prompt', name, `history=${target}`)}>version {target}</a>
          </span>
          {canWrite && (
            <span class="row">
              {target !== version && (
                <button type="button" onClick={() => setAsked({ label })}>
                  Move {label} to version {version}…
                </button>
              )}
              <button type="button" aria-label={`Remove ${label}`} onClick={() => setAsked({ label, remove: true })}>
                Remove…
              </button>
            </span>
          )}
        </div>
      ))}
      {canWrite && (
        <form class="row" onSubmit={submit}>
          <input
            aria-label="New label"
            placeholder="New label, such as production"
            required
            pattern="[A-Za-z0-9][A-Za-z0-9._\-]{0,127}"
            title='Letters, digits, ".", "_" and "-", starting with a letter or digit'
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
          <button>Set on version {version}…</button>
        </form>
      )}
      {dialog &&
        (asked.remove ? (
          <RemoveLabel {...dialog} />
        ) : (
          <MoveLabel {...dialog} from={labels.get(asked.label)} to={version} />
        ))}
    </Card>
  );
}

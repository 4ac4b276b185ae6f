import type { ComponentChildren, JSX } from 'preact';
import { idOf } from '../api/documents';
import type { Schemas } from '../api/types';
import { hrefOf } from '../state/route';
import { useCanWrite } from '../state/session';
import type { Decision } from '../ui/decisions';
import { Picker } from '../ui/picker';

type TagRef = Schemas['TagRef'];

interface Props {
  readonly title: string;
  readonly hint: string;
  readonly add: string;
  readonly none: string;
  readonly ordered?: boolean;
  /** Those that have no effect, whatever the list says. */
  readonly voided?: readonly Decision[];
  readonly tags?: readonly TagRef[];
  readonly onChange: (tags: TagRef[]) => void;
  readonly children?: ComponentChildren;
}

export function TagList(props: Props): JSX.Element {
  const { title, hint, add, none, ordered, voided, tags = [], onChange, children } = props;
  const canWrite = useCanWrite();
  const ids = tags.map((ref) => idOf('tag', ref));
  const append = (id: string): void => {
    const [scope = '', tag = ''] = id.split('/');
    if (!ids.includes(id)) onChange([...tags, { scope, tag }]);
  };
  const moveUp = (at: number): void => onChange(tags.toSpliced(at - 1, 2, tags[at] as TagRef, tags[at - 1] as TagRef));
  return (
    <div class="ruled stack tight" role="group" aria-label={`${title} tags`}>
      <div>
        <h3>{title}</h3>
        <p class="hint">{hint}</p>
      </div>
      {ids.length === 0 ? (
        <p class="muted">{none}</p>
      ) : (
        <ol class="chips">
          {ids.map((id, at) => (
            <li key={id}>
              <a href={hrefOf('tag', id)}>{id}</a>
              {voided?.some(({ name }) => name === id) && <span class="badge">Left out</span>}
              {canWrite && ordered && at > 0 && (
                <button type="button" aria-label={`Move ${id} earlier`} title="Move earlier" onClick={() => moveUp(at)}>
                  ←
                </button>
              )}
              {canWrite && (
                <button
                  type="button"
                  aria-label={`Remove ${id}`}
                  title="Remove"
                  onClick={() => onChange(tags.toSpliced(at, 1))}
                >
                  ×
                </button>
              )}
            </li>
          ))}
        </ol>
      )}
      {canWrite && (
        <div class="row">
          <Picker kind="tag" label={add} hideLabel onPick={append} />
          {children}
        </div>
      )}
    </div>
  );
}

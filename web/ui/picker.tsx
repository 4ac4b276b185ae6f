import type { JSX } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { idOf, listDocuments, readDocument, titleOf, type ListedKind, type Stored } from '../api/documents';
import type { Page } from '../api/types';
import { useQuery } from '../state/use-query';

const SHOWN = 30;

interface Props {
  readonly kind: ListedKind;
  readonly label: string;
  readonly hideLabel?: boolean;
  readonly value?: string;
  /** The name of the choice of no document, which is picked as an empty id. */
  readonly none?: string;
  readonly onPick: (id: string) => void;
}

interface Option {
  readonly id: string;
  readonly title?: string;
}

/** An id that was typed in full comes first, also if many others hold it. */
async function find(kind: ListedKind, typed: string, signal?: AbortSignal): Promise<Page<Option>> {
  const q = typed.trim();
  const { items, nextCursor } = await listDocuments(kind, { q, limit: SHOWN }, signal);
  const isTyped = (item: Stored): boolean => idOf(kind, item) === q;
  const mayLieBeyond = nextCursor && /^\w[\w./-]*$/.test(q) && !items.some(isTyped);
  const exact = mayLieBeyond ? await readDocument({ kind, id: q }, signal).catch(() => null) : items.find(isTyped);
  const ordered = exact ? [exact, ...items.filter((item) => !isTyped(item))] : items;
  return { items: ordered.map((item) => ({ id: idOf(kind, item), title: titleOf(item) })), nextCursor };
}

/** A combobox that searches on the server, so that the size of the store does not matter. */
export function Picker({ kind, label, hideLabel, value = '', none, onPick }: Props): JSX.Element {
  const id = useId();
  // Undefined while the list is closed.
  const [search, setSearch] = useState<string>();
  const [active, setActive] = useState(0);
  const open = search !== undefined;
  const found = useQuery(search, (signal) => find(kind, search!, signal), { typed: !!search });
  const options: Option[] = [...(none && !search ? [{ id: '', title: none }] : []), ...(found.data?.items ?? [])];
  const latest = useRef({ search, onPick });
  latest.current = { search, onPick };
  useLayoutEffect(() => {
    if (open) document.getElementById(`${id}-${active}`)?.scrollIntoView({ block: 'nearest' });
  }, [active]);

  const searchFor = (text: string): void => {
    setSearch(text);
    setActive(0);
  };
  const pick = (picked: string): void => {
    setSearch(undefined);
    latest.current.onPick(picked);
  };
  /** Enter came before the list did. It stands although the focus moves on, but not if more is typed. */
  const pickFirst = async (typed: string): Promise<void> => {
    const [first] = (await find(kind, typed).catch(() => undefined))?.items ?? [];
    if (first && (latest.current.search ?? typed) === typed) pick(first.id);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const option = options[active];
    if (step && !open) searchFor('');
    else if (step) setActive(Math.max(0, Math.min(options.length - 1, active + step)));
    else if (open && event.key === 'Escape') setSearch(undefined);
    else if (search && event.key === 'Enter' && found.pending) void pickFirst(search);
    else if (open && event.key === 'Enter' && option) pick(option.id);
    else return;
    event.preventDefault();
  };
  const note = (): string | undefined => {
    if (found.pending) return 'Searching…';
    if (found.data?.items.length === 0) return search ? `No ${kind} matches.` : `There are no ${kind}s yet.`;
    return found.error?.message ?? (found.data?.nextCursor && 'There are more. Type to narrow the list.');
  };

  return (
    <div class="field picker">
      <label for={id} class={hideLabel ? 'unseen' : undefined}>
        {label}
      </label>
      <input
        id={id}
        role="combobox"
        autocomplete="off"
        spellcheck={false}
        aria-autocomplete="list"
        aria-expanded={open}
        aria-controls={`${id}-list`}
        aria-activedescendant={open && options[active] ? `${id}-${active}` : undefined}
        placeholder={value || (none ?? `${label}…`)}
        value={search ?? value}
        onFocus={(event) => event.currentTarget.select()}
        onClick={() => open || searchFor('')}
        onInput={(event) => searchFor(event.currentTarget.value)}
        onBlur={() => setSearch(undefined)}
        onKeyDown={onKeyDown}
      />
      {open && (
        // A press in the list must not take the focus, which would close it before the click.
        <div class="popup" tabIndex={-1} onMouseDown={(event) => event.preventDefault()}>
          <ul id={`${id}-list`} role="listbox" aria-label={label} aria-busy={found.pending}>
            {options.map((option, at) => (
              <li
                key={option.id}
                id={`${id}-${at}`}
                role="option"
                aria-selected={at === active}
                onClick={() => pick(option.id)}
              >
                {option.id && <code>{option.id}</code>} <span class="muted">{option.title}</span>
              </li>
            ))}
          </ul>
          <p class="hint" role="status">
            {note()}
          </p>
        </div>
      )}
    </div>
  );
}

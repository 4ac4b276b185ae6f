import type { ComponentChildren, JSX } from 'preact';
import { useId } from 'preact/hooks';
import { Sign } from './states';

interface Props<Name extends string> {
  readonly label: string;
  readonly tabs: Readonly<Record<Name, string>>;
  readonly selected: Name;
  readonly onSelect: (name: Name) => void;
  readonly faulty?: readonly string[];
  /** Those that hold something, so that nothing is hidden behind a tab. */
  readonly filled?: readonly string[];
  readonly children: ComponentChildren;
}

export function Tabs<Name extends string>(props: Props<Name>): JSX.Element {
  const { label, tabs, selected, onSelect, faulty, filled, children } = props;
  const id = useId();
  const names = Object.keys(tabs) as Name[];
  const move = (event: KeyboardEvent): void => {
    const at = names.indexOf(selected);
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    const name = names.at(to % names.length) as Name;
    onSelect(name);
    document.getElementById(`${id}-${name}`)?.focus();
  };
  return (
    <>
      <div class="tabs" role="tablist" aria-label={label} onKeyDown={move}>
        {names.map((name) => (
          <button
            key={name}
            type="button"
            role="tab"
            id={`${id}-${name}`}
            aria-selected={name === selected}
            aria-controls={id}
            tabIndex={name === selected ? 0 : -1}
            onClick={() => onSelect(name)}
          >
            {tabs[name]}
            {faulty?.includes(name) ? (
              <Sign tone="error" />
            ) : (
              filled?.includes(name) && <span class="dot" title="Not empty" />
            )}
          </button>
        ))}
      </div>
      <div class="tab-panel" role="tabpanel" id={id} aria-labelledby={`${id}-${selected}`}>
        {children}
      </div>
    </>
  );
}

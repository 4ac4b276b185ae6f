import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { number } from '../format';

const MORE_AT_ONCE = 100;

interface Props<Item> {
  readonly items: readonly Item[];
  readonly first?: number;
  readonly children: (item: Item, at: number) => ComponentChildren;
}

/** The first of a list that may have thousands, and the rest on demand. */
export function Some<Item>({ items, first = 20, children }: Props<Item>): JSX.Element {
  const [shown, setShown] = useState(first);
  return (
    <>
      {items.slice(0, shown).map(children)}
      {shown < items.length && (
        <p>
          <button type="button" onClick={() => setShown(shown + MORE_AT_ONCE)}>
            Show more ({number(items.length - shown)} left)
          </button>
        </p>
      )}
    </>
  );
}

import { useLayoutEffect, useState } from 'preact/hooks';

export interface Store<Value> {
  readonly get: () => Value;
  readonly set: (value: Value) => void;
  /** A hook: the component renders again when the value changes. */
  readonly use: () => Value;
}

/** A value that outlives the components that show it. */
export function createStore<Value>(initial: Value): Store<Value> {
  let value = initial;
  const listeners = new Set<(value: Value) => void>();
  return {
    get: () => value,
    set(next) {
      value = next;
      for (const listener of listeners) listener(next);
    },
    use() {
      const [, show] = useState(value);
      useLayoutEffect(() => {
        listeners.add(show);
        show(value);
        return () => void listeners.delete(show);
      }, []);
      return value;
    },
  };
}

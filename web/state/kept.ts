// What a user types outlives a reload, in the tab's storage. Each key has its own, and sees no other's.
import { createStore, type Store } from './store';

interface Kept {
  readonly name: string;
  readonly open: (saved: string | null) => void;
  /** Undefined if it holds nothing that its user would miss. */
  readonly work: () => unknown;
}

const all: Kept[] = [];
/** Undefined once the work is discarded, so that a screen which is still open puts nothing back. */
let owner: string | undefined;

/** The names of the stores that were too large for the browser. */
export const unkept = createStore<readonly string[]>([]);

function storageName(name: string): string {
  return `promptc.${owner}.${name}`;
}

function save(name: string, value: unknown): void {
  const others = unkept.get().filter((each) => each !== name);
  try {
    sessionStorage.setItem(storageName(name), JSON.stringify(value));
    if (others.length < unkept.get().length) unkept.set(others);
  } catch {
    // An older text must not come back in its place.
    sessionStorage.removeItem(storageName(name));
    unkept.set([...others, name]);
  }
}

export function keptStore<Value>(name: string, initial: Value, workIn?: (value: Value) => unknown): Store<Value> {
  const store = createStore(initial);
  all.push({
    name,
    open: (saved) => store.set(saved === null ? initial : (JSON.parse(saved) as Value)),
    work: () => workIn?.(store.get()),
  });
  return {
    ...store,
    set(value) {
      store.set(value);
      if (owner !== undefined) save(name, value);
    },
  };
}

export function openWork(key: string): void {
  if (key === owner) return;
  owner = key;
  unkept.set([]);
  for (const { name, open } of all) open(sessionStorage.getItem(storageName(name)));
}

export function discardWork(): void {
  for (const { name, open } of all) {
    sessionStorage.removeItem(storageName(name));
    open(null);
  }
  owner = undefined;
}

/** By store. Undefined if there is none. */
export function unsavedWork(): Record<string, unknown> | undefined {
  const found = all.map(({ name, work }) => [name, work()] as const).filter(([, work]) => work !== undefined);
  return found.length > 0 ? Object.fromEntries(found) : undefined;
}

// Closing the tab ends its storage, and a page cannot tell that from a reload.
addEventListener('beforeunload', (event) => {
  if (unsavedWork()) event.preventDefault();
});

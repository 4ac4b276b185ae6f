// Keeps what is on screen as new as the store, whoever changes that.
import { NoAnswer, readRevision } from '../api/client';
import { createStore } from './store';

const POLL_MS = 4000;

/** Every query loads again when this counts up. */
export const refreshes = createStore(0);
export const isCutOff = createStore(false);

/** The revision that all queries are known to have reached. */
let shown: number | undefined;

export function refresh(): void {
  refreshes.set(refreshes.get() + 1);
}

/** For a query that could not load again. The next look at the store gives it another try. */
export function fellBehind(): void {
  shown = undefined;
}

export async function lookForChanges(): Promise<void> {
  try {
    const revision = await readRevision();
    isCutOff.set(false);
    if (revision === shown) return;
    shown = revision;
    refresh();
  } catch (error) {
    isCutOff.set(error instanceof NoAnswer);
    fellBehind();
  }
}

/** Returns the way to stop. */
export function watchStore(): () => void {
  const stopped = new AbortController();
  const look = (): void => {
    if (!document.hidden) void lookForChanges();
  };
  const timer = setInterval(look, POLL_MS);
  for (const event of ['hashchange', 'focus', 'visibilitychange']) addEventListener(event, look, stopped);
  return () => {
    clearInterval(timer);
    stopped.abort();
  };
}

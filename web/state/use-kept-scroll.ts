import { useLayoutEffect } from 'preact/hooks';
import { keptStore } from './kept';

const MOST_PLACES = 20;

const places = keptStore<[address: string, y: number][]>('places', []);

/** The browser restores a place before the list is there to hold it, so this does it again once the list is `ready`. */
export function useKeptScroll(ready: boolean): void {
  const address = location.hash;
  useLayoutEffect(() => {
    if (!ready) return undefined;
    scrollTo(0, places.get().find(([each]) => each === address)?.[1] ?? 0);
    const keep = (): void => {
      if (location.hash !== address) return;
      const others = places.get().filter(([each]) => each !== address);
      places.set([...others.slice(-MOST_PLACES), [address, scrollY]]);
    };
    const left = new AbortController();
    // A scroll is reported only with the next frame, and a link can be followed before that.
    for (const event of ['scroll', 'click']) addEventListener(event, keep, left);
    return () => left.abort();
  }, [ready, address]);
}

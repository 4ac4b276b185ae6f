import { setImmediate as breathe } from 'node:timers/promises';

const SLICE_MS = 5;

/** For long work that must stay on the main thread. Awaited between its steps, this lets other requests in every 5 ms. */
export function slicer(): () => Promise<void> | undefined {
  let startedAt = performance.now();
  return () =>
    performance.now() - startedAt < SLICE_MS ? undefined : breathe().then(() => void (startedAt = performance.now()));
}

export async function mapInSlices<Item, Result>(
  items: Iterable<Item>,
  convert: (item: Item) => Result,
): Promise<Result[]> {
  const [results, pause] = [[] as Result[], slicer()];
  for (const item of items) {
    results.push(convert(item));
    await pause();
  }
  return results;
}

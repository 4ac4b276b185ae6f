import { createHook } from 'node:async_hooks';
import { setFlagsFromString } from 'node:v8';

const keptAlive: object[] = [];

/** Keeps V8 from three guesses that are wrong for this server. */
export function tuneRuntime(): void {
  // While the caches fill, it learns that parsed prompts live long, and then keeps every new one until a full collection.
  setFlagsFromString('--no-allocation-site-pretenuring');

  // Left alone, it lets the heap reach four times what is in use, so caches that turn over would cost 500 MB.
  setFlagsFromString('--heap-growing-percent=60');

  // A full collection while no tick is pending forgets the shape of a tick, and `nextTick` turns to its slow path.
  const hook = createHook({ init: (_id, _type, _trigger, tick) => keptAlive.push(tick) }).enable();
  process.nextTick(() => {});
  hook.disable();
}

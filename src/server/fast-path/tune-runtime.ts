import { setFlagsFromString } from 'node:v8';

/** Keeps V8 from two guesses that are wrong for this server. */
export function tuneRuntime(): void {
  // While the caches fill, it learns that parsed prompts live long, and then keeps every new one until a full collection.
  setFlagsFromString('--no-allocation-site-pretenuring');

  // Left alone, it lets the heap reach four times what is in use, so caches that turn over would cost 500 MB.
  setFlagsFromString('--heap-growing-percent=30');
}

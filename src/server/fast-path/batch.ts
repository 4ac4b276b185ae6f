/** Past this, a batch outlives the young heap, and collecting it costs more than batching saves. */
const BATCH_BYTES = 256 * 1024;

/**
 * Returns a function that puts a task off until `schedule` runs all that have gathered. Doing one stage for many
 * requests, and then the next, keeps each stage's code in the processor's caches.
 * Tasks must not throw.
 */
function batch(schedule: (run: () => void) => void): (task: () => void, bytes?: number) => void {
  let tasks: (() => void)[] = [];
  let gatheredBytes = 0;
  const run = (): void => {
    const due = tasks;
    tasks = [];
    gatheredBytes = 0;
    for (const task of due) task();
  };
  return (task, bytes = 0) => {
    if (tasks.push(task) === 1) schedule(run);
    if ((gatheredBytes += bytes) > BATCH_BYTES) run();
  };
}

/** Once every socket that is ready has been read, or sooner if the bodies are large. */
export const afterReading = batch(setImmediate);

/** Once the requests that were read together have their answers. */
export const afterAnswering = batch(queueMicrotask);

/** Once those answers are written. Call `afterAnswering` first, so that its microtask runs first. */
export const afterSending = batch(queueMicrotask);

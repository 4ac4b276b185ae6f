import { parentPort } from 'node:worker_threads';
import { failureOf, type Call, type Functions, type Reply } from './messages.js';

const reply = (message: Reply): unknown => (parentPort ? parentPort.postMessage(message) : process.send?.(message));

/** For the file that a `Remote` runs, as a thread or as a process. */
export function answerCalls(functions: Functions): void {
  const answer = async ({ id, name, parameters }: Call): Promise<void> => {
    try {
      reply({ id, result: await functions[name]?.(...(parameters as never[])) });
    } catch (error) {
      reply({ id, ...failureOf(error) });
    }
  };
  (parentPort ?? process).on('message', (call: Call) => void answer(call));
  // Ctrl-C reaches every process of a server, which still needs this one for the requests in flight.
  if (!parentPort) for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => {});
}

/** Ends a thread from within, where an error would be caught by code that cannot go on. */
export function endThread(cause: Error): never {
  reply(failureOf(cause));
  process.exit(1);
}

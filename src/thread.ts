import { parentPort, Worker, type Transferable } from 'node:worker_threads';
import { messageOf, Problem } from './problem.js';

export type Functions = Record<string, (...parameters: never[]) => unknown>;

interface Call {
  readonly id: number;
  readonly name: string;
  readonly parameters: unknown[];
}

/** Copying an error to another thread would lose its class and its code. */
type Outcome =
  | { readonly result: unknown }
  | { readonly problem: ConstructorParameters<typeof Problem> }
  | { readonly error: { message: string; stack?: string; code?: unknown } };

/** A worker thread whose functions can be called. Its file passes them to `answerCalls`. */
export class Thread<Api extends Functions> {
  /** Gives the cause, once the thread has ended. Calls fail with it from then on. */
  readonly ended: Promise<Error>;
  readonly #worker: Worker;
  readonly #pending = new Map<number, { resolve(result: unknown): void; reject(error: Error): void }>();
  #lastId = 0;
  #end: Error | undefined;

  constructor(file: URL) {
    this.#worker = new Worker(file);
    this.#worker.on('message', (outcome: Outcome & { id?: number }) => {
      if (outcome.id === undefined) return this.stop(errorOf(outcome));
      const call = this.#pending.get(outcome.id);
      this.#pending.delete(outcome.id);
      // An idle thread does not keep the process alive.
      if (this.#pending.size === 0 && this.running) this.#worker.unref();
      if ('result' in outcome) call?.resolve(outcome.result);
      else call?.reject(errorOf(outcome));
    });
    this.#worker.on('error', (error) => this.stop(error));
    this.ended = new Promise((resolve) => this.#worker.on('exit', () => resolve(this.stop())));
  }

  get running(): boolean {
    return this.#end === undefined;
  }

  call<Name extends keyof Api & string>(
    name: Name,
    ...parameters: Parameters<Api[Name]>
  ): Promise<Awaited<ReturnType<Api[Name]>>> {
    return new Promise((resolve, reject) => {
      if (this.#end) return reject(this.#end);
      const id = ++this.#lastId;
      this.#worker.postMessage({ id, name, parameters } satisfies Call, movable(parameters));
      this.#pending.set(id, { resolve, reject });
      this.#worker.ref();
    });
  }

  /** Ends the thread even in the middle of a call, and returns the first cause that was given. */
  stop(cause = new Error('the thread was stopped')): Error {
    this.#end ??= cause;
    this.#worker.ref();
    void this.#worker.terminate();
    for (const call of this.#pending.values()) call.reject(this.#end);
    this.#pending.clear();
    return this.#end;
  }
}

/** Runs in the thread. */
export function answerCalls(functions: Functions): void {
  const answer = async ({ id, name, parameters }: Call): Promise<void> => {
    try {
      const result = await functions[name]?.(...(parameters as never[]));
      parentPort?.postMessage({ id, result }, movable(Array.isArray(result) ? result : []));
    } catch (error) {
      parentPort?.postMessage({ id, ...outcomeOf(error) });
    }
  };
  parentPort?.on('message', (call: Call) => void answer(call));
}

/** Ends the thread from within, where an error would be caught by code that cannot go on. */
export function endThread(cause: Error): never {
  parentPort?.postMessage(outcomeOf(cause));
  process.exit(1);
}

/** A Buffer arrives in another thread as a plain array of bytes. */
export function asBuffer({ buffer, byteOffset, length }: Uint8Array): Buffer {
  return Buffer.from(buffer, byteOffset, length);
}

/** Bytes in a list of parameters or results change hands without a copy, if they share their memory with no others. */
function movable(values: readonly unknown[]): Transferable[] {
  return values.flatMap((value) =>
    value instanceof Uint8Array && value.length > Buffer.poolSize && value.length === value.buffer.byteLength
      ? [value.buffer as ArrayBuffer]
      : [],
  );
}

function outcomeOf(error: unknown): Outcome {
  if (error instanceof Problem) return { problem: [error.code, error.message, error.extras] };
  const { stack, code } = error as NodeJS.ErrnoException;
  return { error: { message: messageOf(error), stack, code } };
}

function errorOf(outcome: Outcome): Error {
  if ('problem' in outcome) return new Problem(...outcome.problem);
  return Object.assign(new Error(), 'error' in outcome && outcome.error);
}

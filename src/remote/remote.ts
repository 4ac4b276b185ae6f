import { fork } from 'node:child_process';
import type { EventEmitter } from 'node:events';
import { Worker } from 'node:worker_threads';
import { errorOf, type Call, type Functions, type Reply } from './messages.js';

/** What a thread and a process have in common. */
interface Runner {
  readonly events: EventEmitter;
  send(call: Call): void;
  /** Whether it keeps this process alive. */
  setBusy(busy: boolean): void;
  kill(): void;
}

/** It ended without being told to. */
export class Crash extends Error {
  constructor(readonly ending: number | NodeJS.Signals) {
    super(`a worker ended with ${ending}`);
  }
}

/** A file that runs beside the main thread, and whose functions can be called. It passes them to `answerCalls`. */
export class Remote<Api extends Functions> {
  /** Gives the cause, once it has ended. Calls fail with that from then on. */
  readonly ended: Promise<Error>;
  readonly #pending = new Map<number, { resolve(result: unknown): void; reject(error: Error): void }>();
  #lastId = 0;
  #end: Error | undefined;

  private constructor(private readonly runner: Runner) {
    runner.events.on('message', (reply: Reply) => this.#receive(reply));
    // A process that has died is reported by its exit, not by the write that found it gone.
    runner.events.on('error', (error: NodeJS.ErrnoException) => error.syscall === 'write' || this.stop(error));
    this.ended = new Promise((resolve) => {
      runner.events.on('exit', (code: number, signal?: NodeJS.Signals) =>
        resolve(this.stop(new Crash(signal ?? code))),
      );
    });
  }

  /** For code that must end when this process does, however that ends. */
  static thread<Api extends Functions>(file: URL): Remote<Api> {
    const worker = new Worker(file);
    return new Remote({
      events: worker,
      send: (call) => worker.postMessage(call),
      setBusy: (busy) => (busy ? worker.ref() : worker.unref()),
      kill: () => void worker.terminate(),
    });
  }

  /** For code that may run out of memory, which in a thread can abort the whole process. */
  static process<Api extends Functions>(file: URL): Remote<Api> {
    const child = fork(file, { serialization: 'advanced', stdio: 'ignore' });
    const kill = (): void => void child.kill('SIGKILL');
    process.on('exit', kill);
    child.on('exit', () => process.off('exit', kill));
    return new Remote({
      events: child,
      send: (call) => void child.send(call),
      setBusy: (busy) => [child, child.channel].forEach((handle) => (busy ? handle?.ref() : handle?.unref())),
      kill,
    });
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
      this.runner.send({ id, name, parameters });
      this.#pending.set(id, { resolve, reject });
      this.runner.setBusy(true);
    });
  }

  /** Ends it even in the middle of a call, and returns the first cause that was given. */
  stop(cause = new Error('the worker was stopped')): Error {
    if (this.#end) return this.#end;
    this.#end = cause;
    this.runner.setBusy(true);
    this.runner.kill();
    for (const call of this.#pending.values()) call.reject(cause);
    this.#pending.clear();
    return cause;
  }

  #receive(reply: Reply): void {
    const { id = 0 } = reply;
    const call = this.#pending.get(id);
    if (this.#pending.delete(id) && this.#pending.size === 0) this.runner.setBusy(false);
    if ('result' in reply) call?.resolve(reply.result);
    else if (call) call.reject(errorOf(reply));
    else this.stop(errorOf(reply));
  }
}

import { spawn, type ChildProcess, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { accessSync, constants, readdirSync, readFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const KEPT_OUTPUT = 1_000_000;
const WAIT_TIMEOUT_MS = 60_000;

export async function until(failure: string | (() => string), holds: () => boolean | Promise<boolean>): Promise<void> {
  for (const deadline = Date.now() + WAIT_TIMEOUT_MS; Date.now() < deadline; await sleep(20)) {
    if (await holds()) return;
  }
  throw new Error(typeof failure === 'string' ? failure : failure());
}

export function findProgram(name: string, firstIn: readonly string[] = []): string | undefined {
  return [...firstIn, ...(process.env.PATH ?? '').split(delimiter)]
    .map((folder) => join(folder, name))
    .find((path) => {
      try {
        accessSync(path, constants.X_OK);
        return true;
      } catch {
        return false;
      }
    });
}

export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

const running = new Map<ChildProcess, NodeJS.Signals>();
process.on('exit', () => running.forEach((signal, child) => child.kill(signal) && child.kill('SIGCONT')));

/** Linux only. */
export function childrenOf(parent: number | undefined): number[] {
  const parentOf = (pid: number): number | undefined =>
    unlessGone(() => Number(/^PPid:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]));
  return readdirSync('/proc')
    .map(Number)
    .filter((pid) => pid > 0 && parentOf(pid) === parent);
}

function unlessGone<Result>(use: () => Result): Result | undefined {
  try {
    return use();
  } catch (error) {
    if (['ENOENT', 'ESRCH'].includes((error as NodeJS.ErrnoException).code ?? '')) return undefined;
    throw error;
  }
}

/** A child process that does not outlive this one. */
export class Child {
  readonly process: ChildProcess;
  readonly exited: Promise<number | null>;
  /** The end of what it has printed, on both streams. */
  output = '';

  constructor(
    command: string,
    args: readonly string[],
    options: SpawnOptions = {},
    killSignal: NodeJS.Signals = 'SIGKILL',
  ) {
    this.process = spawn(command, args, options);
    running.set(this.process, killSignal);
    for (const stream of [this.process.stdout, this.process.stderr]) {
      stream
        ?.setEncoding('utf8')
        .on('data', (text: string) => (this.output = (this.output + text).slice(-KEPT_OUTPUT)));
    }
    this.exited = once(this.process, 'close').then(([code]) => {
      running.delete(this.process);
      return code as number | null;
    });
  }

  async waitUntil(isReady: () => boolean | Promise<boolean>): Promise<void> {
    const failure = (): string => `${this.process.spawnfile} did not become ready:\n${this.output}`;
    await until(failure, () => (running.has(this.process) ? isReady() : Promise.reject(new Error(failure()))));
  }

  /** Pauses it and its own children during `work`. Their sockets stay open and silent. Linux only. */
  async frozen<Result>(work: () => Promise<Result>): Promise<Result> {
    this.process.kill('SIGSTOP');
    const children = childrenOf(this.process.pid);
    const signalChildren = (signal: NodeJS.Signals): void =>
      children.forEach((pid) => unlessGone(() => process.kill(pid, signal)));
    try {
      signalChildren('SIGSTOP');
      return await work();
    } finally {
      // The children go first: while their parent is paused, no other process can be given their ids.
      signalChildren('SIGCONT');
      this.process.kill('SIGCONT');
    }
  }

  /** Returns the exit code. It also ends a process that is paused. */
  stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<number | null> {
    this.process.kill(signal);
    this.process.kill('SIGCONT');
    return this.exited;
  }
}

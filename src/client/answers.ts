import { resolve } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { JsonObject } from '../../schemas/json.js';
import { Problem } from '../problem.js';
import { CopyFile } from './copy-file.js';
import type { Local } from './local.js';
import type { Settings } from './options.js';
import { Outage, Service, type Reply } from './service.js';
import { Subscription } from './subscription.js';
import { Wire } from './wire.js';

/** A field that the answer of each has. */
const OPERATIONS = { compile: 'prompt', lint: 'findings', verify: 'ok' };
export type Operation = keyof typeof OPERATIONS;

/** A local client that hears nothing must soon know that it is cut off. Any other asks the service with each call. */
const WAIT_MS = { local: 5000, fallback: 25_000, least: 50 };

/** A large request takes a healthy service longer, and would take this process as long again. */
const TIME_PER_MIB_MS = 250;
const LONGEST_DEAFNESS_MS = 20;

const LACKS_HISTORY = 'The request needs history that the copy of the configuration lacks.';

/** Decides who answers a request: the service, or the compiler in this process. */
export class Answers {
  readonly #service: Service;
  readonly #subscription: Subscription | undefined;
  readonly #warned = new Set<string>();
  /** Most clients never need the compiler, and so never load it. */
  #local: Promise<Local> | undefined;
  /** Why the last call timed out, until the service answers one. */
  #silence: Outage | undefined;
  #asking = 0;
  #listenedAt = 0;

  constructor(private readonly settings: Settings) {
    const { url, key, local, cacheFile, timeoutMs, maxStaleMs } = settings;
    const service = (this.#service = new Service(new URL(url), key));
    if (!local && maxStaleMs === 0) return;
    const warn = (message: string): void => this.#warnOnce(message);
    const file = cacheFile ? new CopyFile(resolve(cacheFile), `${service.name} ${key}`, warn) : undefined;
    // A copy's age counts from the last poll's end, so polls must be short beside the age that is allowed.
    const quarter = Math.max(WAIT_MS.least, Math.floor((maxStaleMs || Infinity) / 4));
    const waitMs = Math.min(local ? WAIT_MS.local : WAIT_MS.fallback, quarter);
    this.#subscription = new Subscription(service, file, { waitMs, timeoutMs }, warn);
  }

  async answer(operation: Operation, request: object): Promise<JsonObject> {
    const wire = new Wire(request);
    const { answer, json, isStale } = await (this.settings.local
      ? this.#locally(operation, wire.bytes)
      : this.#remotely(operation, wire.bytes));
    wire.restore(answer, json);
    if (isStale) answer.stale = true;
    return answer;
  }

  async close(): Promise<void> {
    await this.#subscription?.close();
    this.#service.close();
  }

  async #remotely(operation: Operation, bytes: Buffer): Promise<Reply> {
    try {
      // While the service is silent, one call at a time waits for it.
      if (this.#silence && this.#asking > 0 && this.#subscription?.held) throw this.#silence;
      return await this.#ask(operation, bytes);
    } catch (error) {
      if (!(error instanceof Outage) || !this.#subscription) throw error;
      await this.#subscription.loaded;
      const reply = await this.#fromCopy(operation, bytes, this.#subscription, error);
      if (!reply) throw new Outage(`${error.message} ${LACKS_HISTORY}`);
      return reply;
    }
  }

  async #locally(operation: Operation, bytes: Buffer): Promise<Reply> {
    const subscription = this.#subscription as Subscription;
    if (performance.now() - this.#listenedAt > LONGEST_DEAFNESS_MS) await this.#listen();
    if (!subscription.isCurrent) await subscription.settled();
    const reply = await this.#fromCopy(operation, bytes, subscription, subscription.failure);
    return reply ?? this.#ask(operation, bytes);
  }

  /** A loop of local calls awaits no I/O, and so would never let the feed be read. */
  async #listen(): Promise<void> {
    // Sockets are read between two immediates, but not always ahead of the first.
    await setImmediate().then(() => setImmediate());
    this.#listenedAt = performance.now();
  }

  async #ask(operation: Operation, body: Buffer): Promise<Reply> {
    const timeoutMs = this.settings.timeoutMs + Math.floor(body.length / 2 ** 20) * TIME_PER_MIB_MS;
    const call = { path: `/v1/${operation}`, body, timeoutMs, expects: OPERATIONS[operation] };
    this.#asking++;
    try {
      const reply = await this.#service.call(call);
      this.#silence = undefined;
      this.#subscription?.noteAnswer();
      return reply;
    } catch (error) {
      this.#silence = error instanceof Outage && error.timedOut ? error : undefined;
      if (error instanceof Problem && error.code === 'unauthorized') this.#subscription?.revoke(error);
      throw error;
    } finally {
      this.#asking--;
    }
  }

  /** With a `failure`, the copy may be out of date. Undefined if it lacks history that the request needs. */
  async #fromCopy(
    type: Operation,
    bytes: Buffer,
    subscription: Subscription,
    failure: Problem | undefined,
  ): Promise<Reply | undefined> {
    const local = await (this.#local ??= import('./local.js').then(({ Local }) => new Local()));
    const { held, failure: unfollowed } = subscription;
    if (unfollowed?.code === 'unauthorized') throw unfollowed;
    const lead = (failure ?? unfollowed)?.message;
    if (!held) throw new Outage(`${lead} The client has no copy of the configuration.`);
    if (failure && Date.now() - held.at >= this.settings.maxStaleMs) {
      throw new Outage(`${lead} The copy of the configuration is older than maxStaleMs.`);
    }
    const json = await local.answer(type === 'compile' ? { type, stale: false } : { type }, bytes, held.copy);
    return json && { answer: JSON.parse(json.toString()) as JsonObject, json, isStale: failure !== undefined };
  }

  #warnOnce(message: string): void {
    // The name of a temporary file differs with each try.
    const subject = message.split(':', 1).join();
    if (!this.#warned.has(subject)) process.emitWarning(message, 'PromptcWarning');
    this.#warned.add(subject);
  }
}

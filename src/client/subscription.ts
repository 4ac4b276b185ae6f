import { setTimeout as sleep } from 'node:timers/promises';
import type { FeedPage } from '../../schemas/feed.js';
import { VERSION } from '../package.js';
import { messageOf, Problem } from '../problem.js';
import type { Confirmed, CopyFile } from './copy-file.js';
import { Copy } from './copy.js';
import { Outage, type Service } from './service.js';

/** Between the starts of two long polls, so that a run of writes or of refusals costs the service few answers. */
const LEAST_GAP_MS = 500;
const RETRY_MS = { first: 50, most: 800, refused: 10_000 };

export interface Timing {
  /** Of a long poll. */
  readonly waitMs: number;
  readonly timeoutMs: number;
}

/** Follows the feed in the background, and knows how far its copy can be trusted. */
export class Subscription {
  held: Confirmed | undefined;
  /** Why the last question failed, until one succeeds. */
  failure: Problem | undefined;
  /** Settles once the file, if there is one, has been read. */
  readonly loaded: Promise<void>;
  /** Those of an update that is not whole yet. */
  #pages: FeedPage[] = [];
  #inTouch = false;
  #failureAtLastAnswer: Problem | undefined;
  #round = new AbortController();
  #closed = false;
  #waiting: (() => void)[] = [];

  constructor(
    private readonly service: Service,
    private readonly file: CopyFile | undefined,
    private readonly timing: Timing,
    private readonly warn: (message: string) => void,
  ) {
    this.loaded = this.#load();
    void this.loaded.then(() => this.#follow());
  }

  /** Whether the service would have told of a change by now. */
  get isCurrent(): boolean {
    const { waitMs, timeoutMs } = this.timing;
    return this.#inTouch && !!this.held && Date.now() - this.held.at <= waitMs + timeoutMs;
  }

  /** Waits until the copy is current, or is known not to be. */
  async settled(): Promise<void> {
    // Nothing else here keeps the process alive.
    const alive = setInterval(() => {}, 60_000);
    while (!this.isCurrent && !this.failure && !this.#closed) await new Promise<void>((go) => this.#waiting.push(go));
    clearInterval(alive);
  }

  /** The service has answered a call. If the feed has failed again since the last one, this is no mere outage. */
  noteAnswer(): void {
    const [before, { failure }] = [this.#failureAtLastAnswer, this];
    if (before && failure && failure !== before) this.#report(failure);
    this.#failureAtLastAnswer = failure;
  }

  /** The service has refused the key, so nothing that it fetched is used any more. */
  revoke(refusal: Problem): void {
    [this.held, this.failure, this.#pages, this.#inTouch] = [undefined, refusal, [], false];
    this.#round.abort();
    this.file?.keep(undefined);
  }

  async close(): Promise<void> {
    this.#closed = true;
    this.#round.abort();
    this.#wake();
    await this.loaded;
    await this.file?.flush();
  }

  async #load(): Promise<void> {
    const saved = await this.file?.load();
    if (saved && !this.failure && !isNewer(saved.copy.release)) this.held = saved;
  }

  async #follow(): Promise<void> {
    for (let [retryMs, longPolledAt] = [RETRY_MS.first, -Infinity]; !this.#closed;) {
      const { signal } = (this.#round = new AbortController());
      const waitMs = this.#inTouch ? this.timing.waitMs : 0;
      if (waitMs > 0) longPolledAt = performance.now();
      let pauseMs = 0;
      try {
        await this.#update(waitMs, signal);
        retryMs = RETRY_MS.first;
        pauseMs = Math.min(this.timing.waitMs, LEAST_GAP_MS) - (performance.now() - longPolledAt);
      } catch (error) {
        this.#inTouch = false;
        // A proxy or a restart may cut a long poll. Only a failure of the quick question after it means an outage.
        if (error instanceof Outage && waitMs > 0 && !signal.aborted) continue;
        if (!signal.aborted) this.#fail(error);
        const mostMs = this.failure instanceof Outage ? retryMs : RETRY_MS.refused;
        [pauseMs, retryMs] = [mostMs * (0.5 + Math.random() / 2), Math.min(2 * retryMs, RETRY_MS.most)];
      }
      this.#wake();
      if (pauseMs > 0) await sleep(pauseMs, undefined, { ref: false });
    }
  }

  async #update(waitMs: number, signal: AbortSignal): Promise<void> {
    for (let wait = waitMs; ; wait = 0) {
      const after = (this.#pages.at(-1) ?? this.held?.copy)?.cursor;
      const path = `/v1/feed?${new URLSearchParams({ ...(after && { after }), waitMs: String(wait) }).toString()}`;
      const askedAt = Date.now();
      const { timeoutMs } = this.timing;
      const { answer } = await this.service.call({ path, timeoutMs, waitMs: wait, expects: 'cursor', signal });
      signal.throwIfAborted();
      const page = answer as FeedPage;
      if (isNewer(page.release)) throw tooNew(page.release);
      if (page.reset) this.#pages = [];
      this.#pages.push(page);
      if (page.more) continue;
      // The answer may have lain unread while this process was frozen.
      this.held = { copy: Copy.from(this.#pages, this.held?.copy), at: Math.min(Date.now(), askedAt + wait) };
      [this.failure, this.#failureAtLastAnswer, this.#pages, this.#inTouch] = [undefined, undefined, [], true];
      return this.file?.keep(this.held);
    }
  }

  #fail(error: unknown): void {
    const problem = error instanceof Problem ? error : new Problem('internal', messageOf(error));
    if (problem.code === 'unauthorized') return this.revoke(problem);
    this.failure = problem;
    if (!(problem instanceof Outage)) this.#report(problem);
  }

  #report({ message }: Problem): void {
    this.warn(`The configuration cannot be followed: ${message}`);
  }

  #wake(): void {
    for (const go of this.#waiting.splice(0)) go();
  }
}

/** A later minor release may give documents a field that this compiler would pass over in silence. */
function isNewer(release: string): boolean {
  const minor = (version: string): string => version.split('.', 2).join('.');
  return minor(release).localeCompare(minor(VERSION), 'en', { numeric: true }) > 0;
}

function tooNew(release: string): Problem {
  return new Problem(
    'unavailable',
    `The service is promptc ${release}, and this client is ${VERSION}. Upgrade the client.`,
  );
}

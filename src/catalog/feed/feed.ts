import type { FeedQuery } from '../../../schemas/feed.js';
import { overloaded } from '../../capacity/queue.js';
import { mapInSlices } from '../../capacity/slices.js';
import type { Visit } from '../../capacity/visit.js';
import { Problem } from '../../problem.js';
import type { Change } from '../../store/change.js';
import type { Follower } from '../read/follower.js';
import type { Past } from '../read/past.js';
import type { Snapshot } from '../read/snapshot.js';
import { cursorOf, Pages, seqOf } from './pages.js';

const MOST_WAITING = 10_000;

/** Lets clients keep a copy of what a compile reads, by long polling. One that waits costs a timer, and holds no snapshot. */
export class Feed {
  readonly #pages: Pages;
  readonly #waiting = new Set<() => void>();
  #stopped = false;

  constructor(
    private readonly follower: Follower,
    past: Past,
  ) {
    this.#pages = new Pages(past);
    follower.onChange(() => void this.#wake());
  }

  /** The JSON of the next page. `admit` may refuse the caller, whose key may have been revoked during the wait. */
  async next({ after, waitMs = 0 }: FeedQuery, visit: Visit, admit: (now: Snapshot) => void): Promise<Buffer> {
    // Another replica may have been quicker to see a write, which must not look like another history.
    if (seqOf(after) > this.#head.seq) await this.follower.sync();
    if (waitMs > 0 && after === cursorOf(this.#head)) await this.#change(waitMs, visit.signal);
    const { snapshot, outage } = await this.follower.fresh();
    if (outage) throw outage;
    admit(snapshot);
    const page = await this.#pages.after(after, snapshot);
    visit.hold(page.length);
    return page;
  }

  /** Answers all who wait, so that none of them holds up the server's stop. */
  stop(): void {
    this.#stopped = true;
    void this.#wake();
  }

  get #head(): Change {
    return this.follower.snapshot.head as Change;
  }

  #change(waitMs: number, hangUp: AbortSignal): Promise<void> {
    if (this.#stopped) throw new Problem('unavailable', 'This replica is stopping. Try again.');
    if (this.#waiting.size >= MOST_WAITING) throw overloaded('clients of the feed');
    return new Promise((resolve) => {
      const end = (): void => {
        clearTimeout(timer);
        this.#waiting.delete(end);
        resolve();
      };
      const timer = setTimeout(end, waitMs);
      this.#waiting.add(end);
      hangUp.addEventListener('abort', end);
    });
  }

  async #wake(): Promise<void> {
    // A copy, since those who come back meanwhile have seen this change.
    await mapInSlices([...this.#waiting], (end) => end());
  }
}

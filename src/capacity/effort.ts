/** How long one request may keep the main thread from all others. */
const LIMIT_MICROSECONDS = 12_000;

/** What each unit of work costs at worst, in microseconds. Most input costs a tenth of this, and the clock refunds it. */
export const COST = {
  /** To search, compare or copy. */
  scannedCharacter: 0.002,
  /** Of plain text that passes from a body into its answer. */
  copiedByte: 0.01,
  /** To parse as JSON, match against a pattern or write into an answer. */
  readCharacter: 0.04,
  /** Of a word that the tokenizer has not seen. */
  countedByte: 1,
  /** A value that is walked or tested, a step of rendering, or a segment. */
  step: 0.5,
  validatedValue: 2,
  fault: 20,
  /** A directive that is parsed, a node that lint reads, or a mark in Markdown. */
  parsedNode: 8,
  /** A search of the price list. Loading it comes on top, once. */
  priceLookup: 1000,
  /** Of a JSON Schema or a pattern that is made into a program. */
  compiledCharacter: 2,
} as const;

export const TOO_HEAVY = Symbol('too heavy');

/** The work that is running on this thread. None of it awaits, so there is only ever one. */
let current: Effort | undefined;

/**
 * Declares work that is about to be done. Inside `Effort.attempt`, it ends the attempt if the work might not fit.
 * Anywhere else it does nothing.
 */
export function spend(microseconds: number): void {
  current?.spend(microseconds);
}

/** One request's time on the main thread. What turns out to need more starts again in a worker. */
export class Effort {
  /** What is left if all work cost what it declared. While there is some, the clock is not asked. */
  #credit = LIMIT_MICROSECONDS;
  #earlierMs = 0;
  #startedAt = 0;

  constructor(private readonly now: () => number = () => performance.now()) {}

  /** `work` must leave nothing half done when it is cut short. */
  attempt<Result>(work: () => Result): Result | typeof TOO_HEAVY {
    [current, this.#startedAt] = [this, this.now()];
    try {
      const result = work();
      // The work may have caught the interruption, and made a wrong result of it.
      return this.#credit < 0 ? TOO_HEAVY : result;
    } catch (error) {
      if (this.#credit < 0) return TOO_HEAVY;
      throw error;
    } finally {
      current = undefined;
      this.#earlierMs += this.now() - this.#startedAt;
    }
  }

  spend(microseconds: number): void {
    if (this.#credit >= microseconds) return void (this.#credit -= microseconds);
    const usedMs = this.#earlierMs + this.now() - this.#startedAt;
    if (this.#credit >= 0) this.#credit = LIMIT_MICROSECONDS - usedMs * 1000 - microseconds;
    if (this.#credit < 0) throw new Error('This is too much work for the main thread.');
  }
}

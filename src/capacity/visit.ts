/** What the work on a request needs to know of the client that waits for it. */
export interface Visit {
  /** Aborted once nobody waits for the answer. */
  readonly signal: AbortSignal;
  /** Raises the request's share of memory to this, until its answer is written. Throws a 503 if there is no room. */
  hold(bytes: number): void;
}

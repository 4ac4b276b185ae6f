import { Counter, type CounterVersion } from './counter.js';

export interface Violation {
  readonly kind: 'old read' | 'mixed read' | 'lost write' | 'failed request';
  readonly detail: string;
}

export interface Reading {
  readonly values: readonly number[];
  readonly revision: number;
  readonly rollout?: 'candidate' | 'stable';
  readonly stale: boolean;
}

/** What clients were told about one counter, and whether that can all be true. */
export class Ledger {
  readonly #acknowledged: number[] = [];
  readonly #seen = new Map<string, Pick<Reading, 'revision' | 'rollout'> & { value: number }>();
  #leastRevision = 0;

  constructor(
    private readonly id: string,
    private readonly report: (violation: Violation) => void,
  ) {}

  acknowledge(value: number): void {
    this.#acknowledged.push(value);
  }

  /** A write to any document was acknowledged with this revision. */
  reach(revision: number): void {
    this.#leastRevision = Math.max(this.#leastRevision, revision);
  }

  /** Call it before the request is sent, and what it returns with the answer. */
  beginRead(): (reading: Reading) => void {
    const [leastValue, leastRevision] = [this.#acknowledged.at(-1) ?? 0, this.#leastRevision];
    return ({ values, revision, rollout, stale }) => {
      const [value = NaN] = values;
      const side = `${revision} ${rollout}`;
      const seen = `${this.id} read [${values.join(', ')}] at revision ${revision}`;
      if (values.length !== Counter.COPIES || values.some((each) => each !== (this.#seen.get(side)?.value ?? value))) {
        this.report({ kind: 'mixed read', detail: seen });
      }
      if (!stale && (value < leastValue || revision < leastRevision)) {
        this.report({ kind: 'old read', detail: `${seen}, after ${leastValue} and revision ${leastRevision}` });
      }
      // Until the first acknowledgement, a reading may come from the history that a restore has just replaced.
      if (leastRevision > 0) this.#seen.set(side, { revision, rollout, value });
    };
  }

  /** Holds all that was acknowledged and read against the stored history, which comes newest first. */
  audit(history: readonly CounterVersion[]): void {
    const stored = history.map(({ value }) => value);
    for (const value of this.#acknowledged.filter((each) => !stored.includes(each))) {
      this.report({ kind: 'lost write', detail: `${this.id} has no version with ${value}` });
    }
    // Only the start or the end of a rollout leaves the stable value as it was.
    const isOutOfOrder = ({ value, candidate }: CounterVersion, index: number): boolean => {
      const newer = history[index - 1];
      return (
        newer !== undefined &&
        ((candidate ?? newer.candidate) === undefined ? value >= newer.value : value > newer.value)
      );
    };
    if (history.some(isOutOfOrder)) {
      this.report({ kind: 'lost write', detail: `${this.id} was written out of order: ${stored.join(', ')}` });
    }
    for (const { revision, rollout, value } of this.#seen.values()) {
      const then = history.find((version) => version.revision <= revision);
      const written = rollout === 'candidate' ? then?.candidate : then?.value;
      if (written === value && (rollout === undefined) === (then?.candidate === undefined)) continue;
      this.report({ kind: 'mixed read', detail: `${this.id} read ${value} at revision ${revision}, not ${written}` });
    }
  }
}

import type { z } from 'zod';
import type { FieldPath } from '../../src/problem.js';
import { Failure, type Place } from '../failure.js';
import type { PlacedFinding } from '../output/findings.js';

/** Where a field stands in the file that is being imported. */
export type PlaceOf = (...field: FieldPath) => Place;

/** All that an import has to say, so that one run shows every fault. A partial's own is said once. */
export class Report {
  readonly #findings = new Map<string, PlacedFinding>();

  get findings(): PlacedFinding[] {
    return [...this.#findings.values()];
  }

  refuse(place: Place, message: string, code = 'cannot_import'): undefined {
    this.#add({ ...place, severity: 'error', code, message });
  }

  leaveOut(place: Place, what: string, advice = ''): undefined {
    this.#add({ ...place, severity: 'info', code: 'left_out', message: `Left out: ${what}. ${advice}`.trim() });
  }

  /** For what callers or editors of the prompt will meet in another form. */
  differs(place: Place, message: string): undefined {
    this.#add({ ...place, severity: 'info', code: 'differs', message });
  }

  /** Runs `work`, and takes a failure in a file as one more fault. */
  async attempt<Result>(work: () => Promise<Result>): Promise<Result | undefined> {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof Failure) || !error.place) throw error;
      return this.refuse(error.place, error.message, error.code);
    }
  }

  checked<Value>(schema: z.ZodType<Value>, value: unknown, placeOf: PlaceOf): Value | undefined {
    const { data, error } = schema.safeParse(value);
    for (const { path, message } of error?.issues ?? []) {
      this.refuse(placeOf(...(path as FieldPath)), `${path.join('.') || 'prompt'}: ${message}.`, 'invalid_file');
    }
    return data;
  }

  #add(finding: PlacedFinding): void {
    this.#findings.set(JSON.stringify(finding), finding);
  }
}

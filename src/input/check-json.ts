import { LIMITS } from '../../schemas/limits.js';
import { COST, spend } from '../capacity/effort.js';
import { invalidField, type FieldPath } from '../problem.js';
import { isShared } from './shared.js';

export interface JsonReport {
  /** Whether it holds a number past 2^53, whose last digits parsing may have changed. */
  readonly hasRoundedNumber: boolean;
  /** How many it holds, at every depth, outside of shared messages. */
  readonly values: number;
}

/** Past 2^53, several integers parse to one number. */
export function isRounded(value: unknown): boolean {
  return typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER;
}

/**
 * Refuses JSON that is nested too deeply for the recursive code after it, or holds a number that parsing has
 * turned into Infinity. In process, a message may hold a file as bytes, which are not looked at. The field `anyNumbersIn`
 * may hold numbers that JSON lacks.
 */
export function checkJson(value: unknown, maxDepth: number = LIMITS.jsonDepth, anyNumbersIn?: string): JsonReport {
  const path: FieldPath = [];
  let [hasRoundedNumber, values] = [false, 0];
  const visit = (item: unknown): void => {
    if (typeof item === 'number') {
      if (!Number.isFinite(item) && !(anyNumbersIn && path[0] === anyNumbersIn)) {
        const fault = Number.isNaN(item) ? 'JSON has no NaN' : 'this number is too large for JSON';
        throw invalidField(path, `${fault}; send it as a string`);
      }
      if (isRounded(item)) hasRoundedNumber = true;
    } else if (typeof item === 'object' && item !== null && !isShared(item) && !ArrayBuffer.isView(item)) {
      if (path.length >= maxDepth) {
        throw invalidField(path.slice(0, 4), `nested more than ${LIMITS.jsonDepth} levels deep; flatten it`);
      }
      const names = Array.isArray(item) ? undefined : Object.keys(item);
      const { length } = names ?? (item as unknown[]);
      values += length;
      spend(length * COST.step);
      for (let index = 0; index < length; index++) {
        const key = names ? (names[index] as string) : index;
        path.push(key);
        visit((item as Record<string | number, unknown>)[key]);
        path.pop();
      }
    }
  };
  visit(value);
  return { hasRoundedNumber, values };
}

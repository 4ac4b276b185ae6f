import type { Operators, Test } from '../../schemas/dynamic.js';
import { COST, spend } from '../capacity/effort.js';
import { passes } from '../compiler/plan/condition.js';

const TRUE_VALUES = [true, 1, '1', 'true', 'TRUE'];
const FALSE_VALUES = [undefined, null, false, 0, '', [], '0', 'false', 'FALSE'];
const RANGE_OPERATORS = new Set(['gt', 'gte', 'lt', 'lte']);

/** What one test of a condition is known to let through. */
export interface KnownTest {
  readonly test: Test;
  readonly json: string;
  /** A value of each kind that passes, if those are few. */
  readonly values: readonly unknown[] | undefined;
}

export function knownTest(test: Test): KnownTest {
  return { test, json: JSON.stringify(test), values: valuesPassing(test) };
}

export function neverPasses({ test, values }: KnownTest): boolean {
  if (values) return values.length === 0;
  const { gt = -Infinity, gte = -Infinity, lt = Infinity, lte = Infinity } = test as Operators;
  return gt >= Math.min(lt, lte) || gte >= lt || gte > lte;
}

/** Whether all that passes `narrow` surely passes `wide`. False where that is not known. */
export function implies(narrow: KnownTest, wide: KnownTest): boolean {
  if (narrow.json === wide.json) return true;
  if (narrow.values) return narrow.values.every((value) => passes(wide.test, value));
  if (wide.values) return false;
  const [given, wanted] = [narrow.test as Operators, wide.test as Operators];
  if (wide.json === '{"exists":true}') return Object.keys(given).some((key) => key !== 'not' && key !== 'in');
  if (!Object.keys(wanted).every((key) => RANGE_OPERATORS.has(key))) return false;
  const { gt = -Infinity, gte = -Infinity, lt = Infinity, lte = Infinity } = given;
  return (
    (wanted.gt === undefined || gt >= wanted.gt || gte > wanted.gt) &&
    (wanted.gte === undefined || Math.max(gt, gte) >= wanted.gte) &&
    (wanted.lt === undefined || lt <= wanted.lt || lte < wanted.lt) &&
    (wanted.lte === undefined || Math.min(lt, lte) <= wanted.lte)
  );
}

function valuesPassing(test: Test): readonly unknown[] | undefined {
  spend(COST.validatedValue);
  if (test === true || test === 'true') return TRUE_VALUES;
  if (test === false || test === 'false') return FALSE_VALUES;
  if (test === null || (typeof test === 'object' && test.exists === false)) return [undefined, null];
  if (typeof test !== 'object') return String(Number(test)) === String(test) ? [String(test), Number(test)] : [test];
  const options = test.in?.map(valuesPassing);
  return options?.every((values) => values !== undefined) ? options.flat() : undefined;
}

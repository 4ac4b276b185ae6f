import type { Condition, Operators, Scalar, Test } from '../../../schemas/dynamic.js';
import { COST, spend } from '../../capacity/effort.js';
import { isRounded } from '../../input/check-json.js';
import { Problem } from '../../problem.js';
import { quote } from '../../quote.js';
import { isTruthy, readValue, type Values } from '../template/values.js';

const NUMERIC = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i;

const MOST_SCANNED = 2 ** 27;
/** Comparing an array's item takes about as long as searching this many characters. */
const ITEM_COST = 16;

/** Many tests on a large value cost their product, so the conditions of one request share a limit. */
export class Scanning {
  #left = MOST_SCANNED;

  spend(value: unknown): void {
    const [characters, items] = [typeof value === 'string' ? value.length : 0, Array.isArray(value) ? value.length : 0];
    spend(characters * COST.readCharacter + items * COST.step);
    this.#left -= characters + items * ITEM_COST;
    if (this.#left >= 0) return;
    const detail = 'The conditions search too much text. Use fewer "contains" and range tests, or smaller values.';
    throw new Problem('limit_exceeded', detail);
  }
}

/** The one condition language, for phases and branches. No condition always holds. */
export function holds(condition: Condition | undefined, values: Values, scanning = new Scanning()): boolean {
  if (condition === undefined) return true;
  if (Array.isArray(condition)) return condition.some((option) => holds(option, values, scanning));
  return failingName(condition, values, scanning) === undefined;
}

/** The first name whose test fails. */
export function failingName(
  tests: Record<string, Test>,
  values: Values,
  scanning = new Scanning(),
): string | undefined {
  return Object.keys(tests).find((name) => {
    spend(name.length * COST.readCharacter);
    return !passes(tests[name] as Test, readValue(values, name.split('.')), scanning, name);
  });
}

/** Given the value's `name`, refuses to compare a rounded number, which could pass for another id. */
export function passes(test: Test, value: unknown, scanning = new Scanning(), name?: string): boolean {
  spend(COST.step + (typeof test === 'string' ? test.length * COST.scannedCharacter : 0));
  if (test === true || test === 'true') return /^(?:1|true)$/i.test(textOf(value) ?? '');
  if (test === false || test === 'false') return !isTruthy(value);
  if (test === null) return value == null;
  if (typeof test === 'object') return passesOperators(test, value, scanning, name);
  return exactText(value, name) === exactText(test, name);
}

function passesOperators(operators: Operators, value: unknown, scanning: Scanning, name?: string): boolean {
  const { in: options, not, exists, gt, gte, lt, lte, contains } = operators;
  const ranged = (gt ?? gte ?? lt ?? lte) !== undefined;
  if (ranged || contains !== undefined) scanning.spend(value);
  // NaN fails every comparison.
  const number = ranged && NUMERIC.test(textOf(value)?.trim() ?? '') ? Number(value) : NaN;
  return (
    (options === undefined || options.some((option) => passes(option, value, scanning, name))) &&
    (not === undefined || !passes(not, value, scanning, name)) &&
    (exists === undefined || exists === (value != null)) &&
    (gt === undefined || number > gt) &&
    (gte === undefined || number >= gte) &&
    (lt === undefined || number < lt) &&
    (lte === undefined || number <= lte) &&
    (contains === undefined || includes(value, contains, name))
  );
}

function includes(value: unknown, part: Scalar, name?: string): boolean {
  const text = exactText(part, name) ?? 'null';
  if (typeof value === 'string') return value.includes(text);
  return Array.isArray(value) && value.some((item) => item === part || exactText(item, name) === text);
}

function exactText(value: unknown, name: string | undefined): string | undefined {
  if (name === undefined || !isRounded(value)) return textOf(value);
  const cause = `The test on ${quote(name)} compares an integer past 2^53, which JSON parsing has rounded.`;
  throw new Problem('unsafe_integer', `${cause} Send it as a string, in both the test and the state.`);
}

function textOf(value: unknown): string | undefined {
  return typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean'
    ? String(value)
    : undefined;
}

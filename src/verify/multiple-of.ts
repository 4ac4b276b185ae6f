import type { FuncKeywordDefinition } from 'ajv';
import { isLosslessNumber, parse, splitNumber } from 'lossless-json';
import { COST, spend } from '../capacity/effort.js';
import { descend } from '../compiler/template/values.js';
import { keysOf } from './pointer.js';

/** A number with fewer digits, and no long exponent, comes back from binary as it was written. */
const MAY_BE_ROUNDED = /[\d.]{16}|\d[eE]-\d{3}/;

/** Finds the digits that a number of the content was written with. */
type WrittenNumbers = (value: number, pointer: string) => string;

export function writtenNumbers(json: string): WrittenNumbers {
  let exact: { root: unknown } | false | undefined;
  return (value, pointer) => {
    exact ??= MAY_BE_ROUNDED.test(json) && { root: parseExactly(json) };
    const written = exact && descend(exact.root, keysOf(pointer));
    return String(isLosslessNumber(written) && Number(written.value) === value ? written.value : value);
  };
}

function parseExactly(json: string): unknown {
  spend(json.length * COST.step);
  try {
    return parse(json.trim(), null, { onDuplicateKey: ({ newValue }) => newValue });
  } catch (error) {
    // The depth check cannot see a value that a repeated key has replaced.
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

/** Replaces Ajv's own, which divides in binary, where 19.99 is no multiple of 0.01. */
export const MULTIPLE_OF: FuncKeywordDefinition & { keyword: string } = {
  keyword: 'multipleOf',
  type: 'number',
  errors: false,
  validate(this: WrittenNumbers, step: number, value: number, _schema: unknown, where?: { instancePath: string }) {
    spend(COST.validatedValue);
    return isMultiple(this(value, where?.instancePath ?? ''), String(step));
  },
  error: { message: ({ schema }) => `must be multiple of ${String(schema)}` },
};

function isMultiple(value: string, step: string): boolean {
  const [dividend, divisor] = [decimalOf(value), decimalOf(step)];
  if (dividend.digits === '0') return true;
  // The digits do not end in 0, so no power of ten divides them.
  if (dividend.power < divisor.power) return false;
  return (BigInt(dividend.digits) * 10n ** BigInt(dividend.power - divisor.power)) % BigInt(divisor.digits) === 0n;
}

/** The number is `digits` times ten to the `power`. */
function decimalOf(text: string): { digits: string; power: number } {
  const { digits, exponent } = splitNumber(text);
  return { digits, power: exponent - digits.length + 1 };
}

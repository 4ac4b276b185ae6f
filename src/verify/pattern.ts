import { re2js } from './libraries.js';

const LONGEST_PATTERN = 10_000;

export interface Pattern {
  test(text: string): boolean;
  /** Ajv tells patterns apart by this. */
  toString(): string;
}

/** A JavaScript pattern that runs in linear time. Throws if it is malformed, or needs backtracking. */
export function linearPattern(source: string): Pattern {
  if (source.length > LONGEST_PATTERN) throw new Error('it is longer than 10,000 characters');
  const { RE2JS } = re2js();
  // The RegExp is never run. Without the u flag it allows escapes such as \- and \_, which many schemas have.
  const compiled = RE2JS.compile(RE2JS.translateRegExp(new RegExp(source)), RE2JS.LOOKBEHINDS);
  return { test: (text) => compiled.test(text), toString: () => source };
}

import { COST, spend } from '../capacity/effort.js';
import { messageOf } from '../problem.js';
import { quote } from '../quote.js';
import { re2js } from './libraries.js';
import { simplify } from './simplify-pattern.js';

const LONGEST_PATTERN = 10_000;

export interface Pattern {
  test(text: string): boolean;
  /** Ajv tells patterns apart by this. */
  toString(): string;
}

/** A JavaScript pattern that runs in linear time. Otherwise throws an error whose message ends a sentence with the cause. */
export function linearPattern(source: string): Pattern {
  if (source.length > LONGEST_PATTERN) throw new Error('it is longer than 10,000 characters.');
  const { RE2JS } = re2js();
  const { text, size, obstacle } = simplify(source);
  spend((text.length + size) * COST.compiledCharacter);
  try {
    const compiled = RE2JS.compile(RE2JS.translateRegExp(text), RE2JS.LOOKBEHINDS);
    const test = (subject: string): boolean => {
      spend((subject.length + 1) * size * COST.readCharacter);
      return compiled.test(subject);
    };
    return { test, toString: () => source };
  } catch (error) {
    throw new Error(obstacle ?? `${quote(messageOf(error).replace('error parsing regexp: ', ''))}.`);
  }
}

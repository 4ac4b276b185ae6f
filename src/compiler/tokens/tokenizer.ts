import { createRequire } from 'node:module';
import type { Encoding } from '../../../schemas/compile-request.js';
import { LIMITS } from '../../../schemas/limits.js';
import { COST, spend } from '../../capacity/effort.js';
import { Problem } from '../../problem.js';
import { WordCounts } from './word-counts.js';

type Library = typeof import('gpt-tokenizer/GptEncoding');
type Ranks = typeof import('gpt-tokenizer/bpeRanks/o200k_base');
type SplitPatterns = typeof import('gpt-tokenizer/encodingParams/constants');

export const DEFAULT_ENCODING: Encoding = 'o200k_base';

/** The pattern by which each tokenizer cuts text into the runs that it then merges. */
const SPLIT_PATTERNS = {
  o200k_base: 'O200K_TOKEN_SPLIT_REGEX',
  cl100k_base: 'CL100K_TOKEN_SPLIT_REGEX',
} as const satisfies Record<Encoding, keyof SplitPatterns>;

/** Text such as `<|endoftext|>` counts as ordinary text. */
const NO_SPECIAL_TOKENS = { disallowedSpecial: new Set<string>() };

// A vocabulary takes 0.2 s and tens of megabytes, so each is loaded at first use, and once for the whole process.
const require = createRequire(import.meta.url);
const loaded: Partial<Record<Encoding, WordCounts>> = {};

export function countTokens(text: string, encoding: Encoding): number {
  spend(text.length * COST.readCharacter + COST.step);
  return (loaded[encoding] ??= load(encoding)).count(text);
}

function load(encoding: Encoding): WordCounts {
  const { GptEncoding } = require('gpt-tokenizer/GptEncoding') as Library;
  const ranks = require(`gpt-tokenizer/bpeRanks/${encoding}`) as Ranks;
  const tokenizer = GptEncoding.getEncodingApi(encoding, () => ranks.default);
  // Its own cache would hold the same words again, and keep alive each text that one was cut from.
  tokenizer.setMergeCacheSize(0);
  return new WordCounts((word) => {
    spend(Buffer.byteLength(word) * COST.countedByte + COST.step);
    if (word.length > LIMITS.unbrokenRun && hasOverlongRun(word, encoding)) throw overlongRun();
    return tokenizer.countTokens(word, NO_SPECIAL_TOKENS);
  });
}

function overlongRun(): Problem {
  return new Problem(
    'limit_exceeded',
    `The prompt has an unbroken run of more than ${LIMITS.unbrokenRun.toLocaleString('en')} characters, which ` +
      'would take too long to count. Break it up with spaces or newlines.',
  );
}

function hasOverlongRun(text: string, encoding: Encoding): boolean {
  const patterns = require('gpt-tokenizer/encodingParams/constants') as SplitPatterns;
  const split = patterns[SPLIT_PATTERNS[encoding]];
  try {
    for (const [run] of text.matchAll(split)) if (run.length > LIMITS.unbrokenRun) return true;
    return false;
  } catch (error) {
    // A run of millions of letters overflows the pattern's own stack.
    if (error instanceof RangeError) return true;
    throw error;
  }
}

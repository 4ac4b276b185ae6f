import { createRequire } from 'node:module';
import type { Encoding } from '../../../schemas/compile-request.js';
import { LIMITS } from '../../../schemas/limits.js';
import { COST, spend } from '../../capacity/effort.js';
import { Problem } from '../../problem.js';
import { detach } from './text-cache.js';

type Tokenizer = typeof import('gpt-tokenizer/encoding/o200k_base');
type SplitPatterns = typeof import('gpt-tokenizer/encodingParams/constants');

export const DEFAULT_ENCODING: Encoding = 'o200k_base';

/** The pattern by which each tokenizer cuts text into the runs that it then merges. */
const SPLIT_PATTERNS = {
  o200k_base: 'O200K_TOKEN_SPLIT_REGEX',
  cl100k_base: 'CL100K_TOKEN_SPLIT_REGEX',
} as const satisfies Record<Encoding, keyof SplitPatterns>;

/** Text such as `<|endoftext|>` counts as ordinary text. */
const NO_SPECIAL_TOKENS = { disallowedSpecial: new Set<string>() };

/** The library's merge cache keeps whole inputs alive, so it is emptied after this many characters. */
const CHARACTERS_PER_MERGE_CACHE = 8_000_000;

// A vocabulary takes 0.2 s and tens of megabytes, so each is loaded at first use, and once for the whole process.
const require = createRequire(import.meta.url);
const loaded: Partial<Record<Encoding, Tokenizer>> = {};
let charactersSinceClear = 0;

export function countTokens(text: string, encoding: Encoding): number {
  spend(Buffer.byteLength(text) * COST.countedByte + COST.step);
  if (text.length > LIMITS.unbrokenRun && hasOverlongRun(text, encoding)) {
    throw new Problem(
      'limit_exceeded',
      `The prompt has an unbroken run of more than ${LIMITS.unbrokenRun.toLocaleString('en')} characters, which ` +
        'would take too long to count. Break it up with spaces or newlines.',
    );
  }
  charactersSinceClear += text.length;
  if (charactersSinceClear > CHARACTERS_PER_MERGE_CACHE) {
    for (const tokenizer of Object.values(loaded)) tokenizer.clearMergeCache();
    charactersSinceClear = 0;
  }
  const tokenizer = (loaded[encoding] ??= require(`gpt-tokenizer/encoding/${encoding}`) as Tokenizer);
  return tokenizer.countTokens(detach(text), NO_SPECIAL_TOKENS);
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

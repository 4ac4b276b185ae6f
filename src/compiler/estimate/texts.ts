import type { Encoding } from '../../../schemas/compile-request.js';
import { COST, spend } from '../../capacity/effort.js';
import { exactJson } from '../../input/long-integers.js';
import { memoize } from '../../memoize.js';
import type { Chunk } from '../tokens/chunk.js';
import type { TextCache, TextStore } from '../tokens/text-cache.js';
import { samplesOf, type Sample } from './samples.js';
import { surplusOf, together, type Surplus } from './surplus.js';

/** OpenAI's are exact, and the others are modelled. */
export type Tokenizer = Encoding | keyof Surplus;

/** Counts as one model would. The counts are not whole numbers, so that rounding does not add up over a history. */
export interface Counter {
  readonly tokenizer: Tokenizer;
  /** Text as it is, and any other value as JSON. */
  value(value: unknown): number;
  chunks(chunks: readonly Chunk[]): number;
}

function chunkTokens(chunk: Chunk, tokenizer: Tokenizer, surplus: (chunk: Chunk) => Surplus): number {
  if (tokenizer === 'o200k_base' || tokenizer === 'cl100k_base') return chunk.tokens(tokenizer);
  return chunk.tokens('o200k_base') + surplus(chunk)[tokenizer];
}

function scan({ text }: Chunk): Surplus {
  return surplusOf(text);
}

class CountedText {
  /** Kept while a count is unfinished, so that one which is cut short goes on from there the next time. */
  #samples: Sample[] | undefined;
  readonly #counts: Partial<Record<Tokenizer, number>> = {};

  constructor(readonly text: string) {}

  tokens(tokenizer: Tokenizer): number {
    return (this.#counts[tokenizer] ??= this.#count(tokenizer));
  }

  #count(tokenizer: Tokenizer): number {
    this.#samples ??= samplesOf(this.text);
    const tokens = this.#samples.reduce(
      (sum, { chunk, weight }) => sum + weight * chunkTokens(chunk, tokenizer, scan),
      0,
    );
    this.#samples = undefined;
    return tokens;
  }
}

/** Remembers counts, so that a text which came before costs one lookup. */
export class Texts {
  readonly #counted: TextCache<CountedText>;
  readonly #surplusOf = memoize(
    (chunk: Chunk): Surplus => chunk.parts?.map(this.#surplusOf).reduce(together) ?? scan(chunk),
  );

  constructor(store: TextStore) {
    this.#counted = store.cache(
      (text) => new CountedText(text),
      ({ text }) => 300 + 2 * text.length,
    );
  }

  counter(tokenizer: Tokenizer): Counter {
    return {
      tokenizer,
      value: (value) => {
        const text = typeof value === 'string' ? value : jsonOf(value);
        spend(COST.step + text.length * COST.scannedCharacter);
        return text === '' ? 0 : this.#counted(text).tokens(tokenizer);
      },
      chunks: (chunks) => {
        spend(chunks.length * COST.step);
        return chunks.reduce((sum, chunk) => sum + chunkTokens(chunk, tokenizer, this.#surplusOf), 0);
      },
    };
  }
}

/** Empty for what JSON cannot hold, such as `undefined`. */
export function jsonOf(value: unknown): string {
  const json = (exactJson(value) as string | undefined) ?? '';
  spend(json.length * COST.readCharacter);
  return json;
}

import { hash } from 'node:crypto';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import type { JsonObject } from '../schemas/json.js';
import type { AnthropicMessage } from './conversations.js';

// Anthropic's published rules for Claude Sonnet 4.5. Prices are shares of the list price.
const [READ_PRICE, WRITE_PRICE] = [0.1, 1.25];
const [MOST_MARKS, LOOK_BACK, FEWEST_TOKENS] = [4, 20, 1024];

export interface Body {
  readonly tools?: readonly JsonObject[];
  readonly system: readonly JsonObject[];
  readonly messages: readonly AnthropicMessage[];
  readonly cache_control?: unknown;
}

const sizes = new Map<string, number>();

/** The tokens of a block's JSON. It stands in for Claude's count, and is no estimate of promptc's. */
export function sizeOf(json: string): number {
  if (!sizes.has(json)) sizes.set(json, countTokens(json));
  return sizes.get(json) as number;
}

/** Charges calls as the provider's cache would, if each came before anything had expired. */
export class ProviderCache {
  readonly #prefixes = new Set<string>();
  #charged = 0;
  #listed = 0;

  get shareOfListPrice(): number {
    return this.#charged / this.#listed;
  }

  charge({ tools = [], system, messages, cache_control: automatic }: Body): void {
    const blocks = [...tools, ...system, ...messages.flatMap(({ content }) => content)];
    const ends: { prefix: string; tokens: number }[] = [];
    let [prefix, tokens, marks, read, cached] = ['', 0, 0, 0, 0];
    const written: string[] = [];
    for (const [index, { cache_control: mark, ...block }] of blocks.entries()) {
      const json = JSON.stringify(block);
      [prefix, tokens] = [hash('sha1', prefix + json), tokens + sizeOf(json)];
      ends.push({ prefix, tokens });
      if (!mark && !(automatic && index === blocks.length - 1)) continue;
      if (++marks > MOST_MARKS) throw new Error('The provider would refuse this many marks.');
      if (tokens < FEWEST_TOKENS) continue;
      read = Math.max(read, ends.slice(-LOOK_BACK).findLast((end) => this.#prefixes.has(end.prefix))?.tokens ?? 0);
      cached = tokens;
      written.push(prefix);
    }
    for (const each of written) this.#prefixes.add(each);
    this.#charged += READ_PRICE * read + WRITE_PRICE * (cached - read) + (tokens - cached);
    this.#listed += tokens;
  }
}

import type { WholeCall } from '../plan/call.js';
import type { Draft } from '../render/draft.js';
import type { Passages } from '../tokens/passage.js';
import type { TextStore } from '../tokens/text-cache.js';

/** What the provider will report for each part of one call, in whole tokens. The parts add up. */
export interface Estimate {
  /** The tools, with the text that the provider adds to teach their use. */
  readonly tools: number;
  /** For each of the caller's messages. Dropping earlier turns changes none of them. */
  readonly history: readonly number[];
  /** `prompt` also has the output schema, and `messages` what every call has around its messages. */
  authored(draft: Draft): { readonly prompt: number; readonly messages: number };
}

export class Estimator {
  constructor(
    _texts: TextStore,
    private readonly passages: Passages,
  ) {}

  of({ history, parameters }: WholeCall): Estimate {
    const tokensOf = (value: unknown): number =>
      this.passages.tokensOf(this.passages.of(JSON.stringify(value)), 'o200k_base');
    return {
      tools: parameters.tools ? tokensOf(parameters.tools) : 0,
      history: history.messages.map(({ parts }) =>
        parts.reduce((sum, part) => sum + (part.type === 'media' ? 1000 : tokensOf(part.raw ?? part)), 0),
      ),
      authored: ({ messages: [prompt], tokens }) => ({ prompt: prompt.tokens, messages: tokens - prompt.tokens }),
    };
  }
}

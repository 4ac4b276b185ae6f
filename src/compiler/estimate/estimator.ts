import { memoize } from '../../memoize.js';
import type { Model } from '../models/model.js';
import type { WholeCall } from '../plan/call.js';
import { isBlank, type DraftMessage } from '../render/draft.js';
import type { TextStore } from '../tokens/text-cache.js';
import { Definitions } from './definitions.js';
import { framingOf } from './framing.js';
import { historyTokens, PartCounter, type HistoryTokens } from './history.js';
import { Texts } from './texts.js';

/** What the provider will report for each part of one call, in whole tokens. The parts add up. */
export interface Estimate {
  /** The tools, with the text that the provider adds to teach their use. */
  readonly tools: number;
  readonly history: HistoryTokens;
  /** `prompt` also has the output schema, and `messages` what every call has around its messages. */
  authored(messages: readonly DraftMessage[]): { readonly prompt: number; readonly messages: number };
}

export class Estimator {
  readonly #texts: Texts;
  readonly #definitions: Definitions;
  readonly #counterFor = memoize((model: Model) => {
    const framing = framingOf(model);
    return new PartCounter(framing, this.#texts.counter(framing.tokenizer));
  });

  constructor(store: TextStore) {
    this.#texts = new Texts(store);
    this.#definitions = new Definitions(store);
  }

  of(call: WholeCall): Estimate {
    const { instructions, thinking, reasoningMode } = call.parameters.options;
    const partCounter = this.#counterFor(call.model);
    const { framing, counter } = partCounter;
    const tools = this.#definitions.tools(call, framing, counter);

    // Only one system text can join the tools. The history's is chosen, since a draft may have none.
    const firstSystem = tools > 0 && framing.toolsOpenSystem && call.formatName === 'openai' ? 0 : framing.system;
    const aroundPrompt = call.history.messages[0]?.role === 'system' ? framing.system : firstSystem;
    const besidePrompt =
      this.#definitions.outputSchema(call, framing, counter) +
      (instructions ? framing.system + counter.value(instructions) : 0);
    const aroundMessages =
      framing.reply +
      (thinking?.type === 'enabled' ? framing.thinkingPrompt : 0) +
      (reasoningMode === 'pro' ? framing.proMode : 0);

    return {
      tools,
      history: historyTokens(call, partCounter, firstSystem),
      authored: ([prompt, ...others]) => ({
        prompt: Math.round(
          besidePrompt + (!prompt || isBlank(prompt) ? 0 : aroundPrompt + counter.chunks(prompt.chunks)),
        ),
        messages: others.reduce(
          (sum, { chunks }) => sum + framing.message + Math.round(counter.chunks(chunks)),
          aroundMessages,
        ),
      }),
    };
  }
}

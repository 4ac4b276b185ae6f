import { COST, spend } from '../../capacity/effort.js';
import { memoize } from '../../memoize.js';
import { readAddedTool, type FunctionTool } from '../formats/added-tools.js';
import type { WholeCall } from '../plan/call.js';
import type { TextCache, TextStore } from '../tokens/text-cache.js';
import type { Framing } from './framing.js';
import { NOTATIONS, type Notation } from './notations.js';
import { jsonOf, type Counter, type Tokenizer } from './texts.js';

/** The JSON of a tool or a schema, and what it counts in each way that it has been shown. */
interface Definition {
  readonly text: string;
  readonly counts: { readonly notation: Notation; readonly tokenizer: Tokenizer; readonly tokens: number }[];
}

/** Counts the tools and the output schema, and remembers each so that it is not written out again. */
export class Definitions {
  readonly #byJson: TextCache<Definition>;
  /** A stored prompt's tool is the same object on every request. */
  readonly #byIdentity = memoize((tool: FunctionTool) => this.#byJson(jsonOf(tool)));

  constructor(store: TextStore) {
    this.#byJson = store.cache<Definition>(
      (text) => ({ text, counts: [] }),
      ({ text }) => 300 + 2 * text.length,
    );
  }

  tools({ parameters, formatName }: WholeCall, framing: Framing, counter: Counter): number {
    const { tools = [], options } = parameters;
    if (tools.length === 0 && !options.tools?.length) return 0;
    const { notation, toolPrompt, chatToolPrompt, builtInTools } = framing;
    let tokens = toolPrompt[options.forcesTool ? 1 : 0] + (formatName === 'openai' ? chatToolPrompt : 0);
    const add = (tool: FunctionTool, definition: Definition): void => {
      spend(COST.step);
      tokens += framing.tool + countOnce(definition, notation, counter, () => NOTATIONS[notation].tool(tool));
    };
    for (const tool of tools) add(tool, this.#byIdentity(tool));
    for (const raw of options.tools ?? []) {
      spend(COST.step);
      const { functions, builtIn } = readAddedTool(raw);
      for (const tool of functions) add(tool, this.#byJson(jsonOf(tool)));
      for (const type of builtIn) tokens += builtInTools.find(([pattern]) => pattern.test(type))?.[1] ?? 0;
    }
    return Math.round(tokens);
  }

  outputSchema({ parameters }: WholeCall, { notation, outputSchema: around }: Framing, counter: Counter): number {
    const schema = parameters.outputSchema ?? parameters.options.outputSchema;
    if (schema == null || around === undefined) return 0;
    if (typeof schema === 'string') return around + counter.value(schema);
    // In a list, so that it cannot be taken for a tool with the same JSON.
    const definition = this.#byJson(jsonOf([schema]));
    return around + countOnce(definition, notation, counter, () => NOTATIONS[notation].outputSchema(schema));
  }
}

function countOnce({ counts }: Definition, notation: Notation, counter: Counter, write: () => string): number {
  const { tokenizer } = counter;
  let count = counts.find((known) => known.notation === notation && known.tokenizer === tokenizer);
  if (!count) counts.push((count = { notation, tokenizer, tokens: counter.value(write()) }));
  return count.tokens;
}

import { isJsonObject, type JsonObject } from '../../../schemas/common.js';
import type { Format } from '../../../schemas/compile-request.js';
import type { ProviderRequest } from '../../../schemas/compile-result.js';
import { COST, spend } from '../../capacity/effort.js';
import { invalidField, quote } from '../../problem.js';
import type { Draft } from '../draft.js';
import { anthropic } from './anthropic.js';
import { bedrock } from './bedrock.js';
import { gemini } from './gemini.js';
import { openai } from './openai.js';
import type { Provider, SystemPart } from './format.js';
import { stablePrefix } from '../segment.js';
import type { Warnings } from '../warnings.js';

const PROVIDERS: Record<Format, Provider> = { openai, anthropic, bedrock, gemini };
const MOST_CACHE_MARKS = 4;

interface Guidance {
  readonly text: string | undefined;
  readonly ignoredTools: readonly string[];
}

/** A provider's request in two halves, so that the prompt in it need not be serialized again. */
export interface Shaped {
  /** They join to the prompt. */
  readonly system: readonly SystemPart[];
  readonly around: (system: readonly SystemPart[]) => ProviderRequest;
}

/** The caller's message history, read through its provider's adapter. The messages are never changed. */
export class Conversation {
  readonly #provider: Provider;
  readonly #userTurn: number;
  #userMessage: string | undefined;
  #guidance: Guidance | undefined;
  #warned: Warnings | undefined;

  constructor(
    private readonly messages: readonly JsonObject[],
    format: Format,
    private readonly guidanceTools: readonly string[],
  ) {
    const provider = (this.#provider = PROVIDERS[format]);
    messages.forEach((message, index) => {
      const misfit = provider.misfit(message, index);
      if (!misfit) return;
      throw invalidField(
        ['messages', index],
        `not in the ${format} format: ${misfit}. Set format to the provider that it is for.`,
      );
    });
    this.#userTurn = messages.findLastIndex((message) => provider.userText(message) !== undefined);
  }

  get userMessage(): string | undefined {
    const message = this.messages[this.#userTurn];
    return message && (this.#userMessage ??= this.#provider.userText(message));
  }

  /** What the listed tools said in `_system_message` since the model last spoke. */
  guidance(warnings: Warnings): string | undefined {
    const { text, ignoredTools } = (this.#guidance ??= this.#readGuidance());
    if (warnings === this.#warned) return text;
    this.#warned = warnings;
    for (const tool of ignoredTools) {
      const fix = 'Add the tool to guidanceTools if you trust all that it returns.';
      warnings.add('guidance_ignored', `The _system_message of the tool ${quote(tool)} is not in the prompt. ${fix}`);
    }
    return text;
  }

  shape(draft: Draft, cacheBreakpoint: boolean): Shaped {
    const turn = draft.turn && {
      text: draft.turn.text,
      asSystem: draft.turn.placement.endsWith('AsSystem'),
      before: draft.turn.placement.startsWith('before'),
    };
    return {
      system: this.#systemParts(draft, cacheBreakpoint),
      around: (system) => this.#provider.shape({ system, messages: this.messages, userTurn: this.#userTurn, turn }),
    };
  }

  #readGuidance(): Guidance {
    const { messages } = this;
    const listedTools = new Set<unknown>(this.guidanceTools);
    const last = messages.findLastIndex(({ role }) => role === 'assistant' || role === 'model');
    const toolsById = new Map(messages.flatMap((message) => this.#provider.toolCalls(message)));
    const texts: string[] = [];
    const ignoredTools = new Set<string>();
    for (const { id, name, contents } of messages
      .slice(last + 1)
      .flatMap((message) => this.#provider.toolResults(message))) {
      const tool = toolsById.get(id) ?? name;
      const listed = listedTools.has('*') || listedTools.has(tool);
      for (const text of contents.flatMap(systemMessageIn)) {
        if (listed) texts.push(text);
        else ignoredTools.add(typeof tool === 'string' ? tool : '(unnamed)');
      }
    }
    return { text: texts.length > 0 ? texts.join('\n') : undefined, ignoredTools: [...ignoredTools] };
  }

  #systemParts({ prompt, segments, warnings }: Draft, cacheBreakpoint: boolean): SystemPart[] {
    const whole = prompt.trim() === '' ? [] : [{ text: prompt, cached: false }];
    const { cacheMarks } = this.#provider;
    if (!cacheBreakpoint || !cacheMarks) return whole;

    const { length, brokenBy } = stablePrefix(segments, prompt);
    const [stable, rest] = [prompt.slice(0, length), prompt.slice(length)];
    if (stable.trim() === '') {
      const cause =
        brokenBy === undefined
          ? 'the prompt is blank'
          : `no line of text comes before ${quote(brokenBy)}. Move it down`;
      warnings.add('no_cache_breakpoint', `There is nothing to cache: ${cause}.`);
      return whole;
    }
    if (this.messages.reduce((marks, message) => marks + cacheMarks(message), 0) >= MOST_CACHE_MARKS) {
      warnings.add(
        'no_cache_breakpoint',
        `The messages hold all ${MOST_CACHE_MARKS} cache marks that are allowed. Remove one.`,
      );
      return whole;
    }
    // Providers refuse a blank block.
    if (rest.trim() === '') return [{ text: prompt, cached: true }];
    return [
      { text: stable, cached: true },
      { text: rest, cached: false },
    ];
  }
}

function systemMessageIn(content: unknown): string[] {
  let result = content;
  if (typeof content === 'string' && content.trimStart().startsWith('{')) {
    spend(content.length * COST.readCharacter + COST.fault);
    try {
      result = JSON.parse(content);
    } catch {
      return [];
    }
  }
  const message = isJsonObject(result) ? result._system_message : undefined;
  return typeof message === 'string' && message !== '' ? [message] : [];
}

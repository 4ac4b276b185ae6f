import type { Warning } from '../../../schemas/compile-result.js';
import { isJsonObject } from '../../../schemas/json.js';
import { COST, spend } from '../../capacity/effort.js';
import { quote } from '../../quote.js';
import { Warnings } from '../warnings.js';
import type { History } from './history.js';

/** What the trusted tools said in `_system_message` since the model last spoke. */
export interface Guidance {
  readonly text: string | undefined;
  /** One for each other tool that said something. */
  readonly warnings: readonly Warning[];
}

export function guidanceIn(history: History, guidanceTools: readonly string[]): Guidance {
  const { messages } = history;
  const trusted = new Set<unknown>(guidanceTools);
  const latest = messages.slice(messages.findLastIndex(({ role }) => role === 'assistant') + 1);
  const texts: string[] = [];
  const warnings = new Warnings();
  for (const result of latest.flatMap(({ parts }) => parts).filter((part) => part.type === 'toolResult')) {
    for (const text of result.contents.flatMap(systemMessageIn)) {
      const tool = history.callOf(result)?.name ?? result.name;
      if (trusted.has('*') || trusted.has(tool)) texts.push(text);
      else warnings.add('guidance_ignored', ignored(typeof tool === 'string' ? tool : '(unnamed)'));
    }
  }
  return { text: texts.length > 0 ? texts.join('\n') : undefined, warnings: warnings.list };
}

function ignored(tool: string): string {
  const fix = 'Add the tool to guidanceTools if you trust all that it returns.';
  return `The _system_message of the tool ${quote(tool)} is not in the prompt. ${fix}`;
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

import type { Warning } from '../../../schemas/compile-result.js';
import type { ProviderRequest } from '../../../schemas/formats.js';
import type { Call, Message, NewMessage, Part, SystemText } from '../formats/message.js';
import type { History } from '../plan/history.js';
import type { Draft, DraftMessage } from '../render/draft.js';
import { markStablePart, unmarked } from './cache-marks.js';

export interface Written {
  readonly request: ProviderRequest;
  /** The prompt, in the parts in which `request` holds it. */
  readonly promptTexts: readonly SystemText[];
  readonly warnings: readonly Warning[];
}

/** Puts the authored messages around the history, and has its format write the provider's request. */
export function write(draft: Draft, history: History, cacheBreakpoint: boolean): Written {
  const [prompt, ...others] = draft.messages;
  const { texts, warnings } = cacheBreakpoint ? markStablePart(prompt, history) : unmarked(prompt);
  return { request: history.format.write(callOf(texts, others, history)), promptTexts: texts, warnings };
}

function callOf(prompt: readonly SystemText[], authored: readonly DraftMessage[], history: History): Call {
  const { format, messages, userTurn } = history;
  const user = messages[userTurn];
  // Where system text cannot stand among the messages, it follows the prompt.
  const lifted = authored.filter(({ role }) => role === 'system' && !format.takesAddedMessages);
  const system = [...prompt, ...lifted.map(({ text }) => ({ text, cached: false }))];
  if (lifted.length === authored.length) return { system, messages };

  const at: Record<DraftMessage['anchor'], NewMessage[]> = { start: [], beforeUser: [], afterUser: [] };
  for (const message of authored) {
    if (!lifted.includes(message))
      at[message.anchor].push({ role: message.role, parts: [{ type: 'text', text: message.text }] });
  }
  const staysApart = format.takesAddedMessages || at.beforeUser.length + at.afterUser.length === 0;
  const turn = staysApart
    ? [...at.beforeUser, ...(user ? [user] : []), ...at.afterUser]
    : [joined(at.beforeUser, user, at.afterUser)];
  const [earlier, later] = user ? [messages.slice(0, userTurn), messages.slice(userTurn + 1)] : [messages, []];
  return { system, messages: [...at.start, ...earlier, ...turn, ...later] };
}

/** The user turn with the authored text in it. Tool results stay first, where providers want them. */
function joined(before: readonly NewMessage[], user: Message | undefined, after: readonly NewMessage[]): NewMessage {
  const own = user?.parts ?? [];
  const results = own.findLastIndex(({ type }) => type === 'toolResult') + 1;
  const partsOf = (messages: readonly NewMessage[]): Part[] => messages.flatMap(({ parts }) => parts);
  const parts = [...own.slice(0, results), ...partsOf(before), ...own.slice(results), ...partsOf(after)];
  return { role: 'user', parts, replaces: user?.raw };
}

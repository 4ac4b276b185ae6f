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
  const withUserTurn = (replacement: Call['messages']): Call['messages'] =>
    user
      ? [...messages.slice(0, userTurn), ...replacement, ...messages.slice(userTurn + 1)]
      : [...messages, ...replacement];
  if (authored.length === 0) return { system: prompt, messages };

  if (format.takesAddedMessages) {
    const added = (anchor: DraftMessage['anchor']): NewMessage[] =>
      authored
        .filter((message) => message.anchor === anchor)
        .map((message) => ({ role: message.role, parts: [partOf(message)] }));
    return {
      system: prompt,
      messages: withUserTurn([...added('beforeUser'), ...(user ? [user] : []), ...added('afterUser')]),
    };
  }
  const asSystem = authored.filter(({ role }) => role === 'system').map(({ text }) => ({ text, cached: false }));
  const asUser = authored.filter(({ role }) => role === 'user');
  return {
    system: [...prompt, ...asSystem],
    messages: asUser.length > 0 ? withUserTurn([joined(asUser, user)]) : messages,
  };
}

/** The user turn with the authored text in it. Tool results stay first, where providers want them. */
function joined(authored: readonly DraftMessage[], user: Message | undefined): NewMessage {
  const own = user?.parts ?? [];
  const at = own.findLastIndex(({ type }) => type === 'toolResult') + 1;
  const added = (anchor: DraftMessage['anchor']): Part[] =>
    authored.filter((message) => message.anchor === anchor).map(partOf);
  const parts = [...own.slice(0, at), ...added('beforeUser'), ...own.slice(at), ...added('afterUser')];
  return { role: 'user', parts, replaces: user?.raw };
}

function partOf({ text }: DraftMessage): Part {
  return { type: 'text', text };
}

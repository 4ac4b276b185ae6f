// Where each authored message goes among the caller's.
import type { Message, Outgoing, Part, Text } from '../formats/message.js';
import type { PlannedCall } from '../plan/call.js';
import { hasOpenCall } from '../plan/turns.js';
import type { DraftMessage } from '../render/draft.js';

/** An authored message's text, as a part of whichever message it ends up in. */
interface AuthoredText extends Text {
  readonly from: DraftMessage;
}

export function authorOf(part: Part): DraftMessage | undefined {
  return (part as Partial<AuthoredText>).from;
}

export function inOrder(authored: readonly DraftMessage[], history: readonly Message[], call: PlannedCall): Outgoing[] {
  const at = (anchor: DraftMessage['anchor']): Outgoing[] =>
    authored
      .filter((message) => message.anchor === anchor)
      .map((from) => ({
        role: from.role,
        parts: [{ type: 'text', text: from.text, from } satisfies AuthoredText as Text],
      }));
  const [start, end] = [at('start'), at('end')];
  // Anything after a call that waits to be run would end the model's turn, so it goes with what the user said.
  const early = end.length > 0 && hasOpenCall(history) ? end.splice(0) : [];
  const closing = history.at(-1)?.parts.some((part) => part.type === 'other' && part.staysLast)
    ? history.slice(-1)
    : [];
  const [opening, rest] = start.length > 0 ? openingOf(history, call) : [[], history];
  const all = [...opening, ...start, ...rest.slice(0, rest.length - closing.length), ...end];

  const user = all.findLastIndex(({ role }) => role === 'user');
  // An entry that has its reply in `chat` is an example, and not what the user says now.
  const entry = start.indexOf(all[user] as Outgoing);
  const isExample = entry !== -1 && start.slice(entry).some(({ role }) => role === 'assistant');
  const [from, to] = user === -1 || isExample ? [all.length, all.length] : [user, user + 1];
  return [
    ...all.slice(0, from),
    ...at('beforeUser'),
    ...all.slice(from, to),
    ...early,
    ...at('afterUser'),
    ...all.slice(to),
    ...closing,
  ];
}

/** What has to come first in the history, even ahead of `chat`, and the rest of it. */
function openingOf(history: readonly Message[], { format }: PlannedCall): [readonly Outgoing[], readonly Outgoing[]] {
  const [first, ...others] = history;
  const [summary, ...after] = first?.parts ?? [];
  if (first && summary?.type === 'compaction' && summary.signed) {
    const holding = (parts: Part[]): Outgoing => ({ role: first.role, parts, replaces: first.raw });
    return after.length === 0 ? [[first], others] : [[holding([summary])], [holding(after), ...others]];
  }
  const spoken = format.takesAddedMessages ? 0 : history.findIndex(({ role }) => role !== 'system');
  return spoken === -1 ? [history, []] : [history.slice(0, spoken), history.slice(spoken)];
}

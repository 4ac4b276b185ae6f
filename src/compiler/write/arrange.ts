import { COST, spend } from '../../capacity/effort.js';
import { invalidField } from '../../problem.js';
import { originalOf, type Message, type Outgoing, type Part, type Role } from '../formats/message.js';
import type { PlannedCall } from '../plan/call.js';
import { isBlank, type DraftMessage } from '../render/draft.js';
import { authorOf, inOrder } from './order.js';

/** Providers want these ahead of any text in their message. */
const LEADING_PARTS = new Set<Part['type']>(['toolResult', 'reasoning', 'compaction']);

/** For each role that text can join, the role of the joined message. */
type Sides = Partial<Record<Role, Role>>;

export interface Arranged {
  /** The top-level system text: the prompt unless it is blank, and what follows it there. */
  readonly system: readonly DraftMessage[];
  readonly messages: readonly Outgoing[];
}

/** Puts the authored messages around the history, in an order of roles that the model takes. */
export function arrange(authored: readonly DraftMessage[], history: readonly Message[], call: PlannedCall): Arranged {
  const { model, format } = call;
  const opening = authored.findIndex(({ role, anchor }) => role !== 'system' || anchor !== 'start');
  // Nothing says that an unnamed model takes system text anywhere else.
  const lifts = model.id === undefined && !model.takesLaterSystem;
  const isOnTop = ({ role }: DraftMessage, index: number): boolean =>
    opening === -1 || index < opening || (lifts && role === 'system');
  const system = authored.filter((message, index) => isOnTop(message, index) && !isBlank(message));
  const others = authored.filter((message, index) => !isOnTop(message, index));
  if (others.length === 0) return { system, messages: history };

  spend((history.length + others.length) * COST.step);
  const listed = inOrder(others, history, call);
  if (model.host === 'bedrock' && listed[0]?.role === 'assistant' && !listed[0].raw) {
    throw invalidField(['chat'], "Bedrock wants the user to speak first; put a user entry ahead of the assistant's");
  }
  if (format.takesAddedMessages && model.takesLaterSystem) return { system, messages: listed };
  const placed = !model.takesLaterSystem
    ? listed.map(asUser)
    : model.host === 'anthropic'
      ? systemAfterUser(listed)
      : listed;
  // Without a model or a chat, turn text that has no user turn to join is a message of its own.
  const joinsToolResults =
    format.joinsToolResults && (model.id !== undefined || others.some(({ kind }) => kind === 'chat'));
  const sides: Sides = {
    user: 'user',
    tool: joinsToolResults ? 'user' : undefined,
    // In these formats the assistant's side may be a call or a reasoning item, which holds no text.
    assistant: format.takesAddedMessages ? undefined : 'assistant',
  };
  return { system, messages: joinNeighbours(placed, sides) };
}

function isAuthoredSystem({ role, raw }: Outgoing): boolean {
  return role === 'system' && !raw;
}

function asUser(message: Outgoing): Outgoing {
  return isAuthoredSystem(message) ? { role: 'user', parts: message.parts } : message;
}

/** Claude takes a system message only between the user's side and its own, so each waits for the user's to end. */
function systemAfterUser(messages: readonly Outgoing[]): Outgoing[] {
  const placed: Outgoing[] = [];
  let waiting: Outgoing[] = [];
  const release = (): void => {
    const followsUser = placed.length > 0 && placed.at(-1)?.role !== 'assistant';
    placed.push(...(followsUser ? waiting : waiting.map(asUser)));
    waiting = [];
  };
  // The caller's own stay where they are, unless authored text follows them at the end.
  const lastSpoken = messages.findLastIndex(({ role, raw }) => raw && role !== 'system');
  messages.forEach((message, index) => {
    const { role, raw } = message;
    if (role === 'assistant' && waiting.length > 0) release();
    (role === 'system' && (!raw || (index > lastSpoken && lastSpoken !== -1)) ? waiting : placed).push(message);
  });
  release();
  return placed;
}

/** Authored text joins a neighbour of its role, since some providers want the roles to alternate. */
function joinNeighbours(messages: readonly Outgoing[], sides: Sides): Outgoing[] {
  const joined: Outgoing[] = [];
  messages.forEach((next, index) => {
    const last = joined.at(-1);
    const side = sides[next.role];
    // Two of the caller's messages stay two, and turn text between them goes with the user turn.
    const leadsTurn = !next.raw && authorOf(next.parts[0] as Part)?.anchor === 'beforeUser' && messages[index + 1]?.raw;
    const staysApart = (next.raw ?? leadsTurn) && last && originalOf(last);
    if (last && side && sides[last.role] === side && !staysApart) joined[joined.length - 1] = join(last, next, side);
    else joined.push(next);
  });
  return joined;
}

function join(first: Outgoing, second: Outgoing, role: Role): Outgoing {
  spend((first.parts.length + second.parts.length) * COST.step);
  const lead = second.parts.findLastIndex(({ type }) => LEADING_PARTS.has(type)) + 1;
  const parts = [...second.parts.slice(0, lead), ...first.parts, ...second.parts.slice(lead)];
  return { role, parts, replaces: originalOf(second) ?? originalOf(first) };
}

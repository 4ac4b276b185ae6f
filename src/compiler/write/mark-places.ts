// Where a cache mark would pay, whatever the provider allows.
import type { CacheMark } from '../../../schemas/compile-result.js';
import type { Outgoing, Part } from '../formats/message.js';
import type { DraftMessage } from '../render/draft.js';
import { stablePrefix } from '../segment.js';
import { authorOf } from './order.js';

/** A point between two parts. A mark goes on the last part ahead of it that takes one. */
interface Point {
  readonly message: number;
  /** How many of the message's parts come before it. */
  readonly part: number;
}

export interface Place extends Point {
  readonly reason: CacheMark['reason'];
}

interface Reach {
  /** How many blocks back the provider looks for what is cached. */
  readonly lookBack: number;
  readonly fewestCachedTokens: number;
}

function isStable({ segments }: DraftMessage): boolean {
  return stablePrefix(segments).brokenBy === undefined;
}

/** The most useful first. */
export function placesIn(messages: readonly Outgoing[], { lookBack, fewestCachedTokens }: Reach): Place[] {
  let change: Point | undefined;
  let end: Point | undefined;
  let examples: Point | undefined;
  let [inExamples, exampleTokens, hasHistory] = [true, 0, false];
  for (const [message, { parts }] of messages.entries()) {
    for (let part = 0; part < parts.length; part++) {
      const from = authorOf(parts[part] as Part);
      // What follows the history, or stands beside its user turn, is somewhere else in the next turn's call.
      if (from && from.anchor !== 'start') change ??= { message, part };
      else end = { message, part: part + 1 };
      hasHistory ||= !from;
      inExamples &&= from?.anchor === 'start' && isStable(from);
      if (inExamples && from) [examples, exampleTokens] = [end, exampleTokens + from.tokens];
    }
  }

  const places: Place[] = [];
  // A call without a history may have no sequel, and then only what all calls share is worth the price of writing it.
  if (!hasHistory) return examples ? [{ reason: 'examples', ...examples }] : [];
  if (change) places.push({ reason: 'aheadOfChange', ...change });
  if (end) places.push({ reason: 'endOfHistory', ...end });
  const previous = change && previousTurn(messages, change, lookBack);
  if (previous) places.push(previous);
  if (examples && exampleTokens >= fewestCachedTokens) places.push({ reason: 'examples', ...examples });
  return places;
}

/** The last turn's calls cached only what came ahead of that turn's text. After a long turn, that is out of reach. */
function previousTurn(messages: readonly Outgoing[], change: Point, lookBack: number): Place | undefined {
  const reply = messages.findLastIndex(({ role }, index) => index < change.message && role === 'assistant');
  const message = messages.findLastIndex(({ role }, index) => index < reply && role === 'user');
  const user = messages[message];
  if (!user) return undefined;
  const blocks = messages.slice(message, change.message + 1).reduce((sum, { parts }) => sum + parts.length, 0);
  if (blocks < lookBack) return undefined;
  const followsUser = change.part > 0 || messages[change.message - 1]?.role === 'user';
  return { reason: 'previousTurn', message, part: followsUser ? user.parts.length : 0 };
}

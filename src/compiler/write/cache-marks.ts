import type { CacheTtl } from '../../../schemas/call.js';
import type { CacheMark } from '../../../schemas/compile-result.js';
import { quote } from '../../quote.js';
import { extended } from '../formats/content.js';
import type { MarkFormat } from '../formats/format.js';
import { originalOf, type Host, type Outgoing, type Part, type SystemMessage } from '../formats/message.js';
import type { Model } from '../models/model.js';
import type { PlannedCall } from '../plan/call.js';
import { isBlankText } from '../segment.js';
import type { Arranged } from './arrange.js';
import { placesIn, type Place } from './mark-places.js';
import { authorOf } from './order.js';
import { compare, MOST_MARKS, ON_SYSTEM, ownMarks, ttlAt, type Position } from './own-marks.js';
import { stableEndOf, systemMessages } from './system-text.js';

/** With `stableSystem`, `message` counts in the system text. */
export interface SetMark extends Position {
  readonly reason: CacheMark['reason'];
  readonly ttl: CacheTtl;
}

export interface Marked {
  readonly system: readonly SystemMessage[];
  readonly messages: readonly Outgoing[];
  /** In the order of the call. */
  readonly marks: readonly SetMark[];
  /** Why there are none, where that is worth a word to one who asked for them. */
  readonly obstacle?: string;
}

export function unmarked({ system, messages }: Arranged, obstacle?: string): Marked {
  return { system: systemMessages(system), messages, marks: [], obstacle };
}

/** Sets as many marks as the caller's own leave room for. Without a `model`, only the system text gets one. */
export function markForCache(arranged: Arranged, call: PlannedCall, asked: CacheTtl): Marked {
  const { format, model, parameters } = call;
  const { marks: rules } = format;
  if (!rules || !model.takesMarks) {
    const needsMarks = model.host === 'anthropic' || model.host === 'bedrock';
    return unmarked(
      arranged,
      needsMarks ? `The model ${quote(model.id ?? '')} is not known to take cache marks.` : undefined,
    );
  }
  const own = ownMarks(arranged.messages, rules, call);
  if (own.length >= MOST_MARKS)
    return unmarked(arranged, `The messages hold all ${MOST_MARKS} cache marks that are allowed. Remove one.`);
  const wanted = model.takesLongMarks ? asked : '5m';

  const stableEnd = stableEndOf(arranged.system);
  const onSystem: SetMark[] = stableEnd
    ? [{ reason: 'stableSystem', message: stableEnd.message, part: 0, ttl: ttlAt(ON_SYSTEM, own, wanted) }]
    : [];
  const onMessages: SetMark[] = [];
  const reach = { lookBack: rules.lookBack, fewestCachedTokens: model.fewestCachedTokens };
  for (const place of parameters ? placesIn(arranged.messages, reach) : []) {
    if (own.length + onSystem.length + onMessages.length === MOST_MARKS) break;
    const position = carrierOf(place, arranged.messages, rules, model);
    if (!position || onMessages.some((mark) => compare(mark, position) === 0)) continue;
    // The provider was asked to mark the last block, and refuses a second mark there with another life.
    if (parameters?.options.markAtEnd && isLast(position, arranged.messages)) continue;
    onMessages.push({ reason: place.reason, ttl: ttlAt(position, own, wanted), ...position });
  }
  onMessages.sort(compare);
  return {
    system: systemMessages(arranged.system, stableEnd, onSystem[0]?.ttl),
    messages: onMessages.reduce(withMark, arranged.messages),
    marks: [...onSystem, ...onMessages],
  };
}

/** The last part ahead of the place that takes a mark. Undefined if there is none, or the caller has marked it. */
function carrierOf(place: Place, messages: readonly Outgoing[], rules: MarkFormat, model: Model): Position | undefined {
  for (let message = place.message; message >= 0; message--) {
    const holder = messages[message] as Outgoing;
    const { parts } = holder;
    const end = message === place.message ? place.part : parts.length;
    // A mark that is a block of its own stands for the one ahead of it.
    if (parts[end]?.type === 'mark') return undefined;
    for (let part = end - 1; part >= 0; part--) {
      const block = parts[part] as Part;
      if (rules.on(block, holder, model.host as Host).length > 0) return undefined;
      if (canCarry(block, model) && rules.fits(block, holder, model.host as Host)) return { message, part };
    }
  }
  return undefined;
}

function canCarry(part: Part, { marksOnTextOnly }: Model): boolean {
  // Text that moves on with each turn would never be read again.
  if (part.type === 'text') return !isBlankText(part.text) && (authorOf(part)?.anchor ?? 'start') === 'start';
  if (marksOnTextOnly || part.type === 'reasoning') return false;
  if (part.type !== 'toolResult') return true;
  return part.contents.length === 0 ? part.attachments.length > 0 : !isBlankText(part.contents.at(-1));
}

function isLast({ message, part }: Position, messages: readonly Outgoing[]): boolean {
  return message === messages.length - 1 && part === (messages[message] as Outgoing).parts.length - 1;
}

function withMark(messages: readonly Outgoing[], { message, part, ttl }: SetMark): Outgoing[] {
  const holder = messages[message] as Outgoing;
  const parts = holder.parts.with(part, extended(holder.parts[part] as Part, { mark: ttl }));
  return messages.with(message, { role: holder.role, parts, replaces: originalOf(holder) });
}

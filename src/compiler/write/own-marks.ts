import type { CacheTtl } from '../../../schemas/call.js';
import { COST, spend } from '../../capacity/effort.js';
import type { MarkFormat } from '../formats/format.js';
import type { Host, Message, Outgoing } from '../formats/message.js';
import type { PlannedCall } from '../plan/call.js';

/** Every provider that takes marks heeds this many in a call. */
export const MOST_MARKS = 4;

/** Tools come first in a call, and then the system text. */
const ON_TOOLS: Position = { message: -2, part: 0 };
export const ON_SYSTEM: Position = { message: -1, part: 0 };
const AT_END: Position = { message: Infinity, part: 0 };

export interface Position {
  readonly message: number;
  readonly part: number;
}

/** A mark that the caller set. */
export interface OwnMark extends Position {
  readonly ttl: CacheTtl;
}

export function compare(a: Position, b: Position): number {
  return a.message - b.message || a.part - b.part;
}

/** In the order of the call. */
export function ownMarks(
  messages: readonly Outgoing[],
  marks: MarkFormat,
  { model, parameters }: PlannedCall,
): OwnMark[] {
  const { marksOnTools = [], markAtEnd } = parameters?.options ?? {};
  const own = marksOnTools.map((ttl) => ({ ...ON_TOOLS, ttl }));
  messages.forEach((each, message) => {
    spend(each.parts.length * COST.step);
    each.parts.forEach((block, part) => {
      for (const ttl of marks.on(block, each, model.host as Host)) own.push({ message, part, ttl });
    });
  });
  return markAtEnd ? [...own, { ...AT_END, ttl: markAtEnd }] : own;
}

/** A caller that marks each new message, and keeps the marks, would soon be refused. The oldest are of least use. */
export function withoutExcessMarks(messages: readonly Message[], call: PlannedCall): readonly Message[] {
  const { format, model } = call;
  const strip = model.host && format.marks?.stripFor?.(model.host);
  if (!strip) return messages;
  const own = ownMarks(messages, format.marks as MarkFormat, call);
  if (own.length <= MOST_MARKS) return messages;
  const oldest = own.filter(({ message }) => message >= 0).slice(0, own.length - MOST_MARKS);
  const indexes = new Set(oldest.map(({ message }) => message));
  return messages.map((message, index) => (indexes.has(index) ? format.read(strip(message.raw)) : message));
}

/** A long mark may not follow a short one, so the caller's marks can overrule what was asked for. */
export function ttlAt(position: Position, own: readonly OwnMark[], wanted: CacheTtl): CacheTtl {
  if (own.some((mark) => mark.ttl === '1h' && compare(mark, position) > 0)) return '1h';
  return own.some((mark) => mark.ttl === '5m' && compare(mark, position) < 0) ? '5m' : wanted;
}

import type { Place } from '../failure.js';
import type { Entry, Message } from './draft.js';
import { isMarker, type Part } from './handlebars-reader.js';
import type { Piece } from './pieces.js';
import type { Report } from './report.js';

const isBlank = (piece: Piece): boolean => typeof piece === 'string' && piece.trim() === '';

/** Cuts a template into messages as Dotprompt does: the user speaks first, and the model after the history. */
export function entriesOf(parts: readonly Part[], start: Place, report: Report): Entry[] {
  let current: Message = { role: 'user', pieces: [], place: start };
  const all: Entry[] = [current];
  for (const part of parts) {
    if (!isMarker(part)) {
      current.pieces.push(part);
      continue;
    }
    const { role, place } = part;
    if (role === 'history' && all.includes(role))
      report.refuse(place, 'A call has its history once. Keep one {{history}}.');
    else if (role === 'history') all.push(role);
    all.push((current = { role: role === 'history' ? 'assistant' : role, pieces: [], place }));
  }
  const entries = all.filter((entry) => entry === 'history' || !entry.pieces.every(isBlank));
  return entries.includes('history') ? entries : withHistory(entries as Message[], report);
}

/** Dotprompt puts it ahead of the last message that is not blank, if that is the user's, and else at the end. */
function withHistory(messages: readonly Message[], report: Report): Entry[] {
  const last = messages.at(-1);
  const lastCertain = messages.findLastIndex(({ pieces }) => neverBlank(pieces));
  if (last && messages.slice(Math.max(lastCertain, 0), -1).some(({ role }) => role === 'user')) {
    report.refuse(
      last.place,
      'Where this message renders blank, Dotprompt moves the history. Mark its place with {{history}}.',
    );
  }
  return last?.role === 'user' ? [...messages.slice(0, -1), 'history', last] : [...messages];
}

function neverBlank(pieces: readonly Piece[]): boolean {
  return pieces.some((piece) =>
    typeof piece === 'string'
      ? !isBlank(piece)
      : 'body' in piece && neverBlank(piece.body) && neverBlank(piece.otherwise),
  );
}

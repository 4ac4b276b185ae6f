import type { ChatMessage } from '../../schemas/call.js';
import type { Prompt } from '../../schemas/documents.js';
import { quote } from '../../src/quote.js';
import type { Place } from '../failure.js';
import type { Call } from './call.js';
import type { Piece } from './pieces.js';
import type { Report } from './report.js';
import { writeTemplate } from './write-template.js';

export interface Message {
  readonly role: ChatMessage['role'];
  readonly pieces: Piece[];
  readonly place: Place;
}

export type Entry = Message | 'history';

/** What a reader made of one prompt. */
export interface Draft extends Pick<Prompt, 'name' | 'description' | 'defaults' | 'onMissing'> {
  readonly place: Place;
  readonly entries: readonly Entry[];
  readonly call: Call;
}

export const ROLES: ReadonlyMap<unknown, Message['role']> = new Map([
  ['system', 'system'],
  ['user', 'user'],
  ['assistant', 'assistant'],
  ['model', 'assistant'],
]);

/** The document for a draft, not yet checked. */
export function promptOf(draft: Draft, report: Report): Prompt {
  const { description, defaults, onMissing, entries, call } = draft;
  checkLaterSystem(draft, report);
  const chat = entries.map((entry) => (entry === 'history' ? { history: true as const } : chatMessage(entry, report)));
  // There the history goes anyway.
  if (entries.at(-1) === 'history') chat.pop();
  const [first] = chat;
  const prompt = first && 'role' in first && first.role === 'system' ? first.content : undefined;
  if (prompt !== undefined) chat.shift();
  return {
    name: nameOf(draft, report),
    description,
    prompt,
    chat: prompt === undefined || chat.length > 0 ? chat : undefined,
    defaults,
    onMissing,
    singleBraces: false,
    ...call.fields,
  };
}

function chatMessage({ role, pieces, place }: Message, report: Report): ChatMessage {
  const { text, unguarded } = writeTemplate(pieces);
  if (unguarded) {
    report.differs(
      place,
      'Values are written as {{&name}}, to print as before. Remove the & to keep them from closing your elements.',
    );
  }
  return { role, content: text };
}

function nameOf({ name, place }: Draft, report: Report): string {
  const id = name
    .replaceAll('/', '.')
    .replace(/[^\w.-]+/g, '-')
    .replace(/^[_.-]+/, '');
  if (id !== name) report.differs(place, `The prompt ${quote(name)} is named ${quote(id)} here.`);
  return id;
}

/** In other formats than OpenAI's, promptc would move such a message, or give it to the user. */
function checkLaterSystem({ entries, call: { format = 'openai' } }: Draft, report: Report): void {
  const opening = entries.findIndex((entry) => entry === 'history' || entry.role !== 'system');
  if (format === 'openai' || opening === -1) return;
  for (const entry of entries.slice(opening)) {
    if (entry === 'history' || entry.role !== 'system') continue;
    report.refuse(
      entry.place,
      `The ${format} format takes system text only at the start. Move it there, or give it to the user.`,
    );
  }
}

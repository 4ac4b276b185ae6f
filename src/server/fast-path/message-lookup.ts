import type { JsonObject } from '../../../schemas/json.js';
import { LIMITS } from '../../../schemas/limits.js';
import { COST, spend } from '../../capacity/effort.js';
import { heapBytes } from '../../capacity/memory.js';
import { fromByteString } from '../../compiler/tokens/byte-string.js';
import type { TextStore } from '../../compiler/tokens/text-cache.js';
import { checkJson } from '../../input/check-json.js';
import { share } from '../../input/shared.js';
import { hasLoneSurrogate } from '../../input/well-formed.js';
import type { Found, Lookup } from './lookup.js';

const [QUOTE, COMMA, BACKSLASH, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [34, 44, 92, 93, 123, 125];
const WHITE_SPACE = new Set(Buffer.from(' \n\r\t'));
/** A message is in a list, in the body. */
const DEPTH = 2;

/** A message's JSON, as a byte string, and what it means. */
interface Entry {
  readonly text: string;
  readonly message: JsonObject;
  /** Of the message that last followed it, which spares the search for that one's end. */
  nextLength: number;
}

/** Each call of a conversation sends all of its messages again. One that came before is not parsed, checked or counted again. */
export function messageLookup(store: TextStore): Lookup {
  // What is kept on a message, its parts and its JSON, takes about as much again.
  const entryOf = store.cache(readEntry, ({ text, message }) => 300 + text.length + 2 * heapBytes(message));

  /** A wrong length is no harm, since no other slice that starts with a message is valid JSON. */
  const guess = (raw: string, from: number, length: number): Entry | undefined => {
    const to = from + length;
    if (length === 0 || raw[to - 1] !== '}' || (raw[to] !== ',' && raw[to] !== ']')) return undefined;
    try {
      return entryOf(raw.slice(from, to));
    } catch {
      spend(COST.fault + length * COST.readCharacter);
      return undefined;
    }
  };

  return {
    field: 'messages',
    opening: '[',
    read(raw, bytes, start): Found | undefined {
      const messages: JsonObject[] = [];
      for (let at = start, last: Entry | undefined; ; at++) {
        spend(COST.validatedValue);
        const from = afterSpace(bytes, at);
        if (bytes[from] !== OPEN_OBJECT) return undefined;
        const entry = guess(raw, from, last?.nextLength ?? 0) ?? entryOf(raw.slice(from, endOfObject(bytes, from)));
        if (last) last.nextLength = entry.text.length;
        messages.push((last = entry).message);
        at = afterSpace(bytes, from + entry.text.length);
        if (bytes[at] !== COMMA) return bytes[at] === CLOSE_LIST ? { value: messages, end: at + 1 } : undefined;
      }
    },
  };
}

function readEntry(text: string, isKept: boolean): Entry {
  const message = JSON.parse(fromByteString(text)) as JsonObject;
  if (isKept && !checkJson(message, LIMITS.jsonDepth - DEPTH).hasRoundedNumber && !hasLoneSurrogate(message))
    share(message);
  return { text, message, nextLength: 0 };
}

function afterSpace(bytes: Buffer, from: number): number {
  let at = from;
  while ((bytes[at] as number) < QUOTE && WHITE_SPACE.has(bytes[at] as number)) at++;
  return at;
}

/** Where its braces balance. Only parsing tells whether it is valid. */
function endOfObject(bytes: Buffer, start: number): number {
  const { length } = bytes;
  for (let at = start, depth = 0; at < length;) {
    const byte = bytes[at++];
    if (byte === QUOTE) {
      for (let inner; at < length && (inner = bytes[at++]) !== QUOTE;) if (inner === BACKSLASH) at++;
    } else if (byte === OPEN_OBJECT) depth++;
    else if (byte === CLOSE_OBJECT && --depth === 0) return at;
  }
  return length;
}

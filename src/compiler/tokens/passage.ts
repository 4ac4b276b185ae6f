import type { Encoding } from '../../../schemas/compile-request.js';
import { COST, spend } from '../../capacity/effort.js';
import { chunkOf, joinChunks, ownedChunk, sumTokens, type Chunk } from './chunk.js';
import { isSeam, lastSeam, nextSeam } from './seams.js';
import { bytesWithJson, TextCache } from './text-cache.js';

/** Shorter text is cheaper to count with its neighbours than to cut. */
const SHORTEST_TO_CUT = 48;
const NO_CHUNKS: readonly Chunk[] = [];

/**
 * Well-formed text, cut at seams: `head + body + tail`. The body counts the same wherever the passage stands; only
 * the head and the tail depend on their neighbours. Without a body, all of the text is the head.
 */
export interface Passage {
  readonly text: string;
  readonly head: string;
  readonly body: readonly Chunk[];
  readonly tail: string;
}

function cut(text: string, toChunks: (middle: string) => readonly Chunk[]): Passage {
  spend(text.length * COST.readCharacter);
  const first = text.length < SHORTEST_TO_CUT ? -1 : nextSeam(text, 1);
  const last = first === -1 ? -1 : lastSeam(text);
  const passage =
    first === last
      ? { text, head: text, body: NO_CHUNKS, tail: '' }
      : { text, head: text.slice(0, first), body: toChunks(text.slice(first, last)), tail: text.slice(last) };
  // A known chunk need not be read again for this.
  const wellFormed =
    passage.head.isWellFormed() && passage.tail.isWellFormed() && passage.body.every((chunk) => chunk.wellFormed);
  return wellFormed ? passage : cut(text.toWellFormed(), toChunks);
}

/** The last line is the one most likely to be new, so all before it can be found in one look. */
function lastLineApart(text: string): Chunk[] {
  const lastLine = text.lastIndexOf('\n', text.length - 2) + 1;
  return isSeam(text, lastLine) && lastLine > 0
    ? [chunkOf(text.slice(0, lastLine)), chunkOf(text.slice(lastLine))]
    : [chunkOf(text)];
}

export function passageOf(text: string): Passage {
  return cut(text, lastLineApart);
}

/** For text that its owner keeps, such as a tag's entry: one chunk, outside the shared cache. */
export function ownedPassage(text: string, knownBodyTokens?: number): Passage {
  return cut(text, (middle) => [ownedChunk(middle, knownBodyTokens)]);
}

const recurring = new TextCache(passageOf, ({ text }) => 500 + bytesWithJson(text));

/** For text that tends to come again whole, such as a slot or a block's wording. */
export function recurringPassage(text: string): Passage {
  return recurring.get(text);
}

/** The passages one after another. Only the few characters around each joint make new chunks. */
export function joinPassages(parts: readonly Passage[]): Passage {
  const body: Chunk[] = [];
  let text = '';
  let head = '';
  let open = '';
  for (const part of parts) {
    spend(COST.step);
    text += part.text;
    open += part.head;
    if (part.body.length === 0) continue;
    if (body.length === 0) head = open;
    else body.push(chunkOf(open));
    for (const chunk of part.body) body.push(chunk);
    open = part.tail;
  }
  return body.length === 0 ? { text, head: open, body, tail: '' } : { text, head, body, tail: open };
}

/** The same passage with one chunk for a body, so that each use of it reads less memory. */
export function fusePassage(passage: Passage): Passage {
  const { text, head, body, tail } = passage;
  return body.length <= 1 ? passage : { text, head, body: [joinChunks(body)], tail };
}

/** All of a passage that stands alone. */
export function chunksOf({ head, body, tail }: Passage): Chunk[] {
  return [chunkOf(head), ...body, chunkOf(tail)];
}

export function tokensOf(passage: Passage, encoding: Encoding): number {
  return sumTokens(chunksOf(passage), encoding);
}

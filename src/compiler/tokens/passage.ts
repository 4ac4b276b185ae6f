import type { Encoding } from '../../../schemas/compile-request.js';
import { COST, spend } from '../../capacity/effort.js';
import { Chunk, sumTokens, type Count } from './chunk.js';
import { isSeam, lastSeam, nextSeam } from './seams.js';
import { bytesWithJson, type TextCache, type TextStore } from './text-cache.js';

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

/** For text that is too short to cut, or is never counted. */
export function uncutPassage(text: string): Passage {
  return { text, head: text, body: NO_CHUNKS, tail: '' };
}

function cut(text: string, toChunks: (middle: string) => readonly Chunk[]): Passage {
  spend(text.length * COST.readCharacter);
  const first = text.length < SHORTEST_TO_CUT ? -1 : nextSeam(text, 1);
  const last = first === -1 ? -1 : lastSeam(text);
  const passage =
    first === last
      ? uncutPassage(text)
      : { text, head: text.slice(0, first), body: toChunks(text.slice(first, last)), tail: text.slice(last) };
  // A known chunk need not be read again for this.
  const wellFormed =
    passage.head.isWellFormed() && passage.tail.isWellFormed() && passage.body.every((chunk) => chunk.wellFormed);
  return wellFormed ? passage : cut(text.toWellFormed(), toChunks);
}

/** For text that its owner keeps, such as a tag's entry: one chunk, outside the shared cache. */
export function ownedPassage(text: string, bodyCount?: Count): Passage {
  return cut(text, (middle) => [Chunk.of(middle, bodyCount)]);
}

/** The same passage with one chunk for a body, so that each use of it reads less memory. */
export function fusePassage(passage: Passage): Passage {
  const { text, head, body, tail } = passage;
  return body.length <= 1 ? passage : { text, head, body: [Chunk.joining(body)], tail };
}

/** Makes and joins passages from shared chunks, so that text which came before is not counted again. */
export class Passages {
  readonly #chunkOf: TextCache<Chunk>;
  /** For text that tends to come again whole, such as a slot or a block's wording. */
  readonly recurring: TextCache<Passage>;

  constructor(texts: TextStore) {
    this.#chunkOf = texts.cache(
      (text) => Chunk.of(text),
      ({ text }) => 250 + bytesWithJson(text),
    );
    this.recurring = texts.cache(this.of, ({ text }) => 500 + bytesWithJson(text));
  }

  readonly of = (text: string): Passage => cut(text, this.#lastLineApart);

  /** The last line is the one most likely to be new, so all before it can be found in one lookup. */
  readonly #lastLineApart = (text: string): Chunk[] => {
    const lastLine = text.lastIndexOf('\n', text.length - 2) + 1;
    return isSeam(text, lastLine) && lastLine > 0
      ? [this.#chunkOf(text.slice(0, lastLine)), this.#chunkOf(text.slice(lastLine))]
      : [this.#chunkOf(text)];
  };

  /** The passages one after another. Only the few characters around each joint make new chunks. */
  join(parts: readonly Passage[]): Passage {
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
      else body.push(this.#chunkOf(open));
      for (const chunk of part.body) body.push(chunk);
      open = part.tail;
    }
    return body.length === 0 ? { text, head: open, body, tail: '' } : { text, head, body, tail: open };
  }

  /** All of a passage that stands alone. */
  chunksOf({ head, body, tail }: Passage): Chunk[] {
    return [this.#chunkOf(head), ...body, this.#chunkOf(tail)];
  }

  tokensOf(passage: Passage, encoding: Encoding): number {
    return sumTokens(this.chunksOf(passage), encoding);
  }
}

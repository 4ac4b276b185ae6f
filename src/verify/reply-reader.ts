import type { ReplyPart, TagPart } from '../../schemas/checks.js';
import type { Tag } from '../../schemas/documents.js';
import { contentFault, parseContent } from './content.js';
import { Edges, ENCLOSURE } from './edges.js';
import { Elements, type Element } from './elements.js';
import { finderOf } from './tag-names.js';

/** Undecided text is read again with each piece. Past this length, pieces are gathered first, which keeps the time linear. */
const LONGEST_REREAD = 1024;
const HALF_A_CHARACTER = /[\ud800-\udbff]$/;

/** Cuts a reply into text and tags, whole or as it arrives. Only where one text ends and the next starts depends on the pieces. */
export class ReplyReader {
  readonly edges: Edges;
  readonly elements: Elements;
  #gathered = '';
  /** The body from `#given` on. All ahead of that is in the parts. */
  #held = '';
  #given = 0;
  #nextElement = 0;

  constructor(tags: readonly Tag[]) {
    this.edges = new Edges((name) => finderOf(tags)(name) !== undefined);
    this.elements = new Elements(tags, (start, end) => this.#held.slice(start - this.#given, end - this.#given));
  }

  /** The parts that this piece decides. */
  read(piece: string, isLast: boolean): ReplyPart[] {
    if (piece === '' && !isLast) return [];
    this.#gathered += piece;
    const undecided = this.edges.held.length + this.elements.unsettledLength;
    if (!isLast && (this.#gathered.length * 16 < undecided - LONGEST_REREAD || HALF_A_CHARACTER.test(piece))) return [];
    const body = this.edges.read(this.#gathered, isLast);
    this.#gathered = '';
    this.#held += body;
    this.elements.read(body, isLast);
    return this.#decided(isLast);
  }

  #decided(isLast: boolean): ReplyPart[] {
    const parts: ReplyPart[] = [];
    const giveTextUpTo = (end: number): void => {
      const [text, last] = [this.#takeUpTo(end), parts.at(-1)];
      if (last?.type === 'text') last.text += text;
      else if (text !== '') parts.push({ type: 'text', text });
    };
    for (const { list } = this.elements; this.#nextElement < list.length; this.#nextElement++) {
      const { bracket, tags, closed } = list[this.#nextElement] as Element;
      // One that starts inside a tag is that tag's content.
      if (bracket.start < this.#given || (!tags && bracket.name !== ENCLOSURE)) continue;
      giveTextUpTo(bracket.start);
      if (!tags) this.#takeUpTo(bracket.end);
      else if (closed) parts.push(tagPart(tags, closed.content));
      else if (!isLast) return parts;
      if (closed) this.#takeUpTo(closed.end);
    }
    giveTextUpTo(this.elements.undecidedFrom());
    return parts;
  }

  #takeUpTo(end: number): string {
    // Even an empty slice would copy all that is held into one string.
    if (end <= this.#given) return '';
    const text = this.#held.slice(0, end - this.#given);
    [this.#held, this.#given] = [this.#held.slice(text.length), end];
    return text;
  }
}

/** Of several tags that share a name, it is the first whose schema the content fits, or else the first that takes any content. */
function tagPart(tags: readonly Tag[], content: string): TagPart {
  const fits = (tag: Tag): boolean => tag.contentSchema !== undefined && !contentFault(content, [tag]);
  const chosen = tags.length > 1 && (tags.find(fits) ?? tags.find(({ contentSchema }) => contentSchema === undefined));
  const { scope, tag, contentSchema } = chosen || (tags[0] as Tag);
  const parsed = contentSchema === undefined ? undefined : parseContent(content);
  return { type: 'tag', scope, tag, content, ...(parsed && 'value' in parsed && parsed) };
}

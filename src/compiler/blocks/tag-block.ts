import { LRUCache } from 'lru-cache';
import stripIndent from 'strip-indent';
import type { Tag } from '../../../schemas/documents.js';
import { tagId } from '../../../schemas/features.js';
import { without, type PieceIds } from '../plan/pieces.js';
import type { TagSet } from '../plan/tag-set.js';
import { fuseSegments, NEWLINE, segment, type Segment } from '../segment.js';
import { sumTokens } from '../tokens/chunk.js';
import { ownedPassage, type Passage, type Passages } from '../tokens/passage.js';
import { exampleLine } from './wording.js';

const TAGS_IN_EXAMPLE = 3;
const SHARED_ENCODING = 'o200k_base';

export interface TagEntry {
  readonly tag: Tag;
  /** The name that the model writes: `scope.tag` where two of the app's tags share one. */
  readonly type: string;
  /** Undefined for a tag without instructions. */
  readonly segment: Segment | undefined;
}

/** An entry as a shared cache keeps it: with its `SHARED_ENCODING` count, which is costly to make again. */
export type CompiledEntry = { text: string; bodyTokens: number } | null;

export function entryText({ tag, tagTitle, llmInstructionsMd = '' }: Tag, type: string): string | undefined {
  // Trimming alone would pull the first item of an indented list out from among the others.
  const markdown = stripIndent(llmInstructionsMd).trim();
  if (!markdown) return undefined;
  return `- **${tagTitle || tag}:**\n  <tag-instructions type="${type}">\n${markdown}\n</tag-instructions>`;
}

/** All that a prompt takes from an app's tags: block 2, and the built-in example line. */
export class TagBlock {
  readonly segment: Segment;
  readonly withoutInstructions: readonly Tag[];
  readonly #examples: Passage[] = [];

  constructor(
    readonly entries: readonly TagEntry[],
    private readonly passages: Passages,
  ) {
    const taught = entries.map((entry) => entry.segment).filter((each) => each !== undefined);
    this.segment = fuseSegments(taught, NEWLINE, { kind: 'block', name: 'tag-instructions' }, passages);
    this.withoutInstructions = entries.filter((entry) => !entry.segment).map((entry) => entry.tag);
  }

  /** A guess at the bytes that it keeps alive, with the JSON of the blocks that are made from it. */
  get bytes(): number {
    return 3000 + this.entries.length * 200 + this.segment.passage.text.length;
  }

  compiled(): CompiledEntry[] {
    return this.entries.map((entry) => {
      const passage = entry.segment?.passage;
      return passage ? { text: passage.text, bodyTokens: sumTokens(passage.body, SHARED_ENCODING) } : null;
    });
  }

  /** The other entries stay as they are, so that dropping a tag never renames another. */
  without(dropped: PieceIds): TagBlock {
    return dropped.size === 0 ? this : new TagBlock(without(dropped, 'tag', this.entries), this.passages);
  }

  exampleLine(enclosed: boolean): Passage {
    const example = ({ tag, type }: TagEntry): string => tag.shortTagEx ?? `<${type}></${type}>`;
    return (this.#examples[Number(enclosed)] ??= this.passages.recurring(
      exampleLine(this.entries.slice(0, TAGS_IN_EXAMPLE).map(example), enclosed),
    ));
  }
}

/** Makes tag blocks. Apps that use the same tag share its entry, for as long as that version of the tag lives. */
export class TagBlocks {
  readonly #entriesByTag = new WeakMap<Tag, TagEntry[]>();
  readonly #recent: LRUCache<TagSet, TagBlock>;

  constructor(
    private readonly passages: Passages,
    recentBytes: number,
  ) {
    this.#recent = new LRUCache({
      maxSize: recentBytes,
      sizeCalculation: ({ bytes }) => bytes,
      memoMethod: (tags) => this.make(tags),
    });
  }

  /** For callers that have no block cache of their own. */
  of(tags: TagSet): TagBlock {
    return this.#recent.memo(tags);
  }

  make(tags: TagSet, compiled?: readonly CompiledEntry[]): TagBlock {
    const uses = new Map<string, number>();
    for (const { tag } of tags) uses.set(tag, (uses.get(tag) ?? 0) + 1);
    const typeOf = ({ scope, tag }: Tag): string => (uses.get(tag) === 1 ? tag : `${scope}.${tag}`);
    return new TagBlock(
      tags.map((tag, index) => this.#entryOf(tag, typeOf(tag), compiled?.[index])),
      this.passages,
    );
  }

  #entryOf(tag: Tag, type: string, compiled: CompiledEntry | undefined): TagEntry {
    const known = this.#entriesByTag.get(tag) ?? [];
    let entry = known.find((each) => each.type === type);
    if (!entry) {
      const text = compiled?.text ?? entryText(tag, type);
      const count = compiled ? ({ encoding: SHARED_ENCODING, tokens: compiled.bodyTokens } as const) : undefined;
      const passage = text === undefined ? undefined : ownedPassage(text, count);
      entry = { tag, type, segment: passage && segment(passage, { kind: 'tag', name: tagId(tag) }) };
      this.#entriesByTag.set(tag, [...known, entry]);
    }
    return entry;
  }
}

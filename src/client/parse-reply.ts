import { z } from 'zod';
import type { ReplyPart } from '../../schemas/checks.js';
import { strict } from '../../schemas/common.js';
import { Tag } from '../../schemas/documents.js';
import { tagId } from '../../schemas/features.js';
import { BUILT_IN_TAGS } from '../catalog/bundle/built-in-tags.js';
import { validate } from '../input/validate.js';
import { ReplyReader } from '../verify/reply-reader.js';

/** A stored tag will do, with its other fields. */
const KnownTag = z.object(Tag.pick({ scope: true, tag: true, contentSchema: true }).shape);
const ParseOptions = strict({ tags: z.array(KnownTag).readonly().optional() });
export type ParseOptions = z.input<typeof ParseOptions>;

type Chunks = AsyncIterable<string> | Iterable<string>;

/** What the AI SDK's `streamText` gives. Each step of its tool loop is a reply of its own. */
interface Steps {
  readonly fullStream: AsyncIterable<{ readonly type: string; readonly text?: string }>;
}

const END_OF_REPLY = Symbol('end of reply');

/** Yields the parts of a model's reply as they arrive. Without `tags`, it knows the built-in ones. */
export async function* parseReply(
  source: Chunks | Steps,
  options: ParseOptions = {},
): AsyncGenerator<ReplyPart, void, undefined> {
  const tags = validate(ParseOptions, options, 0).tags?.map(withBuiltInSchema) ?? BUILT_IN_TAGS;
  let reader = new ReplyReader(tags);
  for await (const chunk of 'fullStream' in Object(source) ? chunksOf(source as Steps) : (source as Chunks)) {
    if (typeof chunk === 'string') {
      for (const part of reader.read(chunk, false)) yield part;
    } else if (chunk === END_OF_REPLY) {
      yield* reader.read('', true);
      reader = new ReplyReader(tags);
    } else {
      throw new TypeError("parseReply takes strings. Decode bytes first, and take the text out of an SDK's events.");
    }
  }
  yield* reader.read('', true);
}

async function* chunksOf({ fullStream }: Steps): AsyncGenerator<string | undefined | typeof END_OF_REPLY> {
  for await (const { type, text } of fullStream) {
    if (type === 'text-delta') yield text;
    else if (type === 'finish-step') yield END_OF_REPLY;
  }
}

function withBuiltInSchema(tag: Tag): Tag {
  return (tag.contentSchema === undefined && BUILT_IN_TAGS.find((builtIn) => tagId(builtIn) === tagId(tag))) || tag;
}

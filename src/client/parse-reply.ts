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

/** Yields the parts of a model's reply as they arrive. Without `tags`, it knows the built-in ones. */
export async function* parseReply(
  chunks: AsyncIterable<string> | Iterable<string>,
  options: ParseOptions = {},
): AsyncGenerator<ReplyPart, void, undefined> {
  const { tags } = validate(ParseOptions, options, 0);
  const reader = new ReplyReader(tags?.map(withBuiltInSchema) ?? BUILT_IN_TAGS);
  for await (const chunk of chunks) {
    if (typeof chunk !== 'string') {
      throw new TypeError("parseReply takes strings. Decode bytes first, and take the text out of an SDK's events.");
    }
    for (const part of reader.read(chunk, false)) yield part;
  }
  yield* reader.read('', true);
}

function withBuiltInSchema(tag: Tag): Tag {
  return (tag.contentSchema === undefined && BUILT_IN_TAGS.find((builtIn) => tagId(builtIn) === tagId(tag))) || tag;
}

import { z } from 'zod';
import { HistoryEntry } from './bundle.js';
import { AnyObject, strict } from './common.js';

export const FeedQuery = strict({
  after: z
    .string()
    .regex(/^[1-9]\d{0,8}\.[1-9]\d{0,8}\.[0-9a-f]{16}$/, "use a page's `cursor`")
    .optional()
    .describe("The last page's `cursor`. Without it, the feed starts from nothing."),
  waitMs: z.coerce
    .number()
    .int()
    .min(0)
    .max(60_000)
    .optional()
    .describe('How long to wait for a change if there is none yet.'),
});
export type FeedQuery = z.infer<typeof FeedQuery>;

const Pointed = z
  .object({ version: z.int(), revision: z.int(), body: AnyObject })
  .meta({ id: 'FeedVersion', description: 'The version of a document that a label points to.' });

export const FeedChange = z
  .object({
    kind: z
      .enum(['site', 'tag', 'app', 'prompt', 'label'])
      .meta({ id: 'FeedKind', description: 'What a change in the feed is of.' }),
    id: z.string(),
    action: HistoryEntry.shape.action,
    version: z.int(),
    revision: z.int(),
    body: AnyObject.optional().describe('The fields that a compile reads. A deletion has none.'),
    target: Pointed.optional(),
    candidate: Pointed.optional(),
  })
  .meta({ id: 'FeedChange', description: 'A version of a document or a label, or its deletion.' });
export type FeedChange = z.infer<typeof FeedChange>;

export const FeedPage = z
  .object({
    release: z.string().describe("The service's version."),
    revision: z.int().describe('That of the configuration, once no more pages follow.'),
    cursor: z.string(),
    reset: z.boolean().describe('It starts from nothing: `after` was left out, or is from another history.'),
    more: z.boolean().describe('The pages so far are no whole configuration. Ask for the next before you use them.'),
    changes: z.array(FeedChange).describe('Oldest first.'),
  })
  .meta({ id: 'FeedPage', description: 'What has changed since a cursor.' });
export type FeedPage = z.infer<typeof FeedPage>;

import { closest, distance } from 'fastest-levenshtein';
import { z } from 'zod';
import { isJsonObject, type JsonObject } from './json.js';
import { LIMITS } from './limits.js';

const MOST_HINTS = 10;

function hintAt(key: string, known: readonly string[]): string {
  const nearest = closest(key, known) as string | undefined;
  if (nearest === undefined) return 'none is taken here';
  const isTypo = distance(key.toLowerCase(), nearest.toLowerCase()) <= Math.max(2, key.length / 3);
  const meant = isTypo ? nearest : known.find((name) => name.toLowerCase().includes(key.toLowerCase()));
  return meant ? `did you mean "${meant}"?` : `the nearest is "${nearest}", among ${known.join(', ')}`;
}

/** An object that refuses unknown fields. Its message has a line for each, which hints at the nearest known one. */
export function strict<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  const known = Object.keys(shape);
  const hint = (key: string): string => `unknown field; ${hintAt(key.slice(0, 100), known)}`;
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys' ? issue.keys.slice(0, MOST_HINTS).map(hint).join('\n') : undefined,
  });
}

/** Passed on as it came: a copy would cost time and lose a key named `__proto__`. */
export const AnyObject = z
  .custom<JsonObject>(isJsonObject, 'expected a JSON object')
  .meta({ type: 'object', additionalProperties: true });

/** A field that another system's documents have, so that they load unchanged. */
export function inert<Schema extends z.ZodType>(schema: Schema): z.ZodOptional<Schema> {
  return schema.optional().describe('Stored and returned, with no effect.');
}

export const Id = z
  .string()
  .regex(
    /^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$/,
    'use 1 to 128 letters, digits, ".", "_" or "-", starting with a letter or digit',
  );

export const DotlessId = z
  .string()
  .regex(
    /^[A-Za-z0-9][A-Za-z0-9_-]{0,127}$/,
    'use 1 to 128 letters, digits, "_" or "-", starting with a letter or digit',
  );

export const Text = z.string().max(LIMITS.textLength);

export const OneLine = z.string().regex(/^[^\r\n]*$/, 'must be one line');

export const Name = OneLine.min(1).max(LIMITS.nameLength);

/** Versions and revisions are Postgres integers. */
export const Ordinal = z.int().min(1).max(2_147_483_647);

/** The same, in a path or a query string. */
export const OrdinalInUrl = z.coerce.number().int().min(1).max(2_147_483_647);

export const Priority = z.number().describe('Lets a limit on tokens drop this piece. The lowest priority goes first.');

/** It goes into a Postgres text, which holds no NUL, and onto terminals. */
export const Note = z
  .string()
  .max(LIMITS.noteLength)
  .refine(
    (note) => note.isWellFormed() && !/(?![\t\n\r])\p{Cc}/u.test(note),
    'may not contain control characters, apart from tabs and line ends',
  )
  .describe('Why the change is made. It is shown with its versions, and in the audit log.');

export const Percent = z.int().min(1).max(99).describe('The share of `rolloutKey`s that get the candidate.');

export const Candidate = z
  .object({ version: z.int(), percent: Percent })
  .meta({ id: 'Candidate', description: 'A version in mid-rollout.' });
export type Candidate = z.infer<typeof Candidate>;

export const Meta = z
  .object({
    version: z.int().describe("Counts this document's versions from 1."),
    revision: z.int().describe("The store's revision that wrote this version."),
    updatedAt: z.iso.datetime(),
    updatedBy: z.string().describe('The name of the key that wrote it.'),
    note: z.string().optional().describe('Why it was written.'),
    labels: z.record(z.string(), z.int()).describe('The version that each label points to.'),
    rollouts: z.record(z.string(), Candidate).optional().describe('By label, while there is one.'),
  })
  .meta({ id: 'Meta', description: 'When and by whom a version was written.' });
export type Meta = z.infer<typeof Meta>;

export const IgnoredMeta = z.unknown().optional().describe('Ignored, so that what `GET` returns can be sent back.');

/** A boolean in a query string. */
export const Flag = z.stringbool('expected true or false');

export function flag(description: string): z.ZodOptional<typeof Flag> {
  return Flag.meta({ type: 'boolean', description }).optional();
}

export const NoteQuery = strict({ note: Note.optional() });

export const FORCE = 'Writes although tests fail. It needs the `admin` role, and shows in the audit log.';

export const IfRevision = OrdinalInUrl.optional().describe(
  "Writes only if the store is still at this revision, such as a dry run's. Otherwise the answer is 412.",
);

/** For a write that can change what a label serves. */
export const WriteQuery = strict({ ...NoteQuery.shape, force: flag(FORCE), ifRevision: IfRevision });
export type WriteQuery = z.infer<typeof WriteQuery>;

export const DryRun = flag('Checks and reports, failed tests included, but writes nothing.');

export const PageQuery = strict({
  limit: z.coerce
    .number()
    .int()
    .min(1)
    .max(1000)
    .optional()
    .describe('The most items in a page; 100 unless given. A page of large items ends sooner.'),
  cursor: z.string().optional().describe('The `nextCursor` of the page before.'),
});
export type PageQuery = z.infer<typeof PageQuery>;

export const SearchQuery = strict({
  ...PageQuery.shape,
  q: z
    .string()
    .trim()
    .optional()
    .describe(
      'Keeps the items whose id, title or description holds this text, in any case. Space around it is ignored.',
    ),
});
export type SearchQuery = z.infer<typeof SearchQuery>;

export interface Page<Item> {
  items: Item[];
  nextCursor?: string;
}

export function pageOf<Item extends z.ZodType>(item: Item, id: string): z.ZodType<Page<z.infer<Item>>> {
  return z
    .object({ items: z.array(item), nextCursor: z.string().optional().describe('Absent on the last page.') })
    .meta({ id, description: 'One page of a list.' });
}

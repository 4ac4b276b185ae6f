import { z } from 'zod';
import { AnyObject, Candidate, Id, IgnoredMeta, Note, Ordinal, pageOf, PageQuery, strict } from './common.js';
import { App, DocumentKind, DocumentRef, HAS_TEXT, Prompt, SiteBody, Tag } from './documents.js';
import { KeyName, Role } from './keys.js';
import { effectFields } from './releases.js';

export const Kind = z
  .enum([...DocumentKind.options, 'label', 'key'])
  .meta({ id: 'Kind', description: 'What a change is about.' });
export type Kind = z.infer<typeof Kind>;

const changeFields = {
  kind: Kind,
  id: z
    .string()
    .describe(
      "A tag's is `scope/tag`, and the site's `site`. A label's is `prompt/label` on a prompt, and else `kind:id/label`.",
    ),
  action: z.enum(['create', 'update', 'delete']),
};

const entryFields = {
  revision: Ordinal,
  ...changeFields,
  version: Ordinal.describe(
    "The version that was written, or the last one before a deletion. A label's counts its moves.",
  ),
  at: z.iso.datetime(),
  by: KeyName.describe('The name of the key that made the change.'),
  keyId: Id.optional().describe("That key's id. The server's own admin key has none."),
  restoredFrom: Ordinal.optional().describe(
    'For a rollback, also of a deleted document: the version that it restored.',
  ),
  note: Note.optional(),
  forced: z.literal(true).optional().describe('Written with `force`, although tests failed.'),
};

export const AuditEntry = z
  .object({
    ...entryFields,
    label: z
      .object({
        name: z.string(),
        ...DocumentRef.shape,
        version: Ordinal.optional().describe('Where it points afterwards.'),
        rollout: Candidate.optional(),
      })
      .meta({ id: 'AuditedLabel', description: 'A label, as a change left it.' })
      .optional()
      .describe('For a label: its name, its document and the move.'),
    promptVersion: Ordinal.optional().describe("For a prompt's label: the same as `label.version`."),
    name: z.string().optional().describe('For a key: its name.'),
    role: Role.optional(),
  })
  .meta({ id: 'AuditEntry', description: 'One change. The changes of one write share a revision.' });
export type AuditEntry = z.infer<typeof AuditEntry>;

export const AuditPage = pageOf(AuditEntry, 'AuditPage');

export const AuditQuery = strict({
  ...PageQuery.shape,
  kind: Kind.optional(),
  id: z
    .string()
    .regex(/^[\w.:/-]+$/, 'not the id of a document, label or key')
    .optional()
    .describe('As the entries have it. With `kind=label`, that of a document finds all of its labels.'),
  by: KeyName.optional().describe('The name of a key.'),
});
export type AuditQuery = z.infer<typeof AuditQuery>;

export const HistoryEntry = strict({
  ...entryFields,
  // A client would parse a `date-time` and write it back with other digits, which an apply takes for another history.
  at: entryFields.at.meta({ format: undefined, description: 'A time in UTC. Send it back as it came.' }),
  body: AnyObject.nullable().describe("Null for a deletion, and for keys in a viewer's export."),
}).meta({ id: 'HistoryEntry', description: 'One change, with what it wrote.' });
export type HistoryEntry = z.infer<typeof HistoryEntry>;

export const Bundle = strict({
  $schema: z.string().optional().describe('Ignored; points an editor at the JSON Schema.'),
  site: SiteBody.optional(),
  tags: z
    .array(strict({ ...Tag.shape, meta: IgnoredMeta }).meta({ id: 'BundleTag', description: 'A tag in a bundle.' }))
    .optional(),
  apps: z
    .array(
      strict({ ...App.shape, meta: IgnoredMeta }).meta({ id: 'BundleApp', description: 'A chat app in a bundle.' }),
    )
    .optional(),
  prompts: z
    .array(
      strict({ ...Prompt.shape, meta: IgnoredMeta })
        .check(HAS_TEXT)
        .meta({ id: 'BundlePrompt', description: 'A prompt in a bundle.' }),
    )
    .optional(),
  history: z.array(HistoryEntry).optional().describe('Every version, label and key, oldest first.'),
}).meta({
  id: 'Bundle',
  description: "A store's configuration, or any part of it.",
  examples: [{ tags: [{ scope: 'shop', tag: 'order', llmInstructionsMd: 'Show an order as `<order>ID</order>`.' }] }],
});
export type Bundle = z.infer<typeof Bundle>;

export const Revision = z.object({ revision: z.int() }).meta({ id: 'Revision', description: "The store's revision." });

export const ApplyResult = z
  .object({
    changes: z.array(z.object(changeFields)),
    ...effectFields,
  })
  .meta({ id: 'ApplyResult', description: 'What an apply changed, or would change.' });
export type ApplyResult = z.infer<typeof ApplyResult>;

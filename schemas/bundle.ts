import { z } from 'zod';
import { Id, IgnoredMeta, AnyObject, Ordinal, pageOf, strict } from './common.js';
import { App, HAS_TEXT, Prompt, SiteBody, Tag } from './documents.js';
import { KeyName, Role } from './keys.js';

export const Kind = z
  .enum(['site', 'tag', 'app', 'prompt', 'label', 'key'])
  .meta({ id: 'Kind', description: 'What a change is about.' });
export type Kind = z.infer<typeof Kind>;

const changeFields = {
  kind: Kind,
  id: z.string().describe("A tag's is `scope/tag`, a label's `prompt/label`, the site's `site`."),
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
};

export const AuditEntry = z
  .object({
    ...entryFields,
    promptVersion: Ordinal.optional().describe("For a label: the prompt's version that it was moved to."),
    name: z.string().optional().describe('For a key: its name.'),
    role: Role.optional(),
  })
  .meta({ id: 'AuditEntry', description: 'One change. The changes of one write share a revision.' });
export type AuditEntry = z.infer<typeof AuditEntry>;

export const AuditPage = pageOf(AuditEntry, 'AuditPage');

export const HistoryEntry = strict({
  ...entryFields,
  body: AnyObject.nullable().describe("Null for a deletion, and for keys in a viewer's export."),
}).meta({ id: 'HistoryEntry', description: 'One change, with what it wrote.' });
export type HistoryEntry = z.infer<typeof HistoryEntry>;

export const Bundle = strict({
  $schema: z.string().optional().describe('Ignored; points an editor at the JSON Schema.'),
  site: SiteBody.optional(),
  tags: z.array(strict({ ...Tag.shape, meta: IgnoredMeta })).optional(),
  apps: z.array(strict({ ...App.shape, meta: IgnoredMeta })).optional(),
  prompts: z.array(strict({ ...Prompt.shape, meta: IgnoredMeta }).check(HAS_TEXT)).optional(),
  history: z.array(HistoryEntry).optional().describe('Every version, label and key, oldest first.'),
}).meta({
  id: 'Bundle',
  description: "A store's configuration, or any part of it.",
  examples: [{ tags: [{ scope: 'shop', tag: 'order', llmInstructionsMd: 'Show an order as `<order>ID</order>`.' }] }],
});
export type Bundle = z.infer<typeof Bundle>;

export const Impact = z
  .object({
    chatAppId: z.string(),
    tokensBefore: z.int(),
    tokensAfter: z.int(),
    diff: z.string().describe("A unified diff of the app's blocks."),
    diffOmitted: z.literal(true).optional().describe('`diff` is empty, because those before it fill 32 MiB.'),
  })
  .meta({ id: 'Impact', description: "How one app's blocks change." });
export type Impact = z.infer<typeof Impact>;

export const ApplyResult = z
  .object({
    revision: z.int().describe("The store's revision after the call; a dry run leaves it as it was."),
    changes: z.array(z.object(changeFields)),
    impact: z.array(Impact),
    impactOmitted: z.literal(true).optional().describe('The changes are written, but `impact` was too much work.'),
  })
  .meta({ id: 'ApplyResult', description: 'What an apply changed, or would change.' });
export type ApplyResult = z.infer<typeof ApplyResult>;

import { z } from 'zod';
import {
  DotlessId,
  Id,
  IgnoredMeta,
  inert,
  AnyObject,
  Meta,
  OneLine,
  Ordinal,
  pageOf,
  Priority,
  strict,
  Text,
} from './common.js';
import { Features, SiteFeatures } from './features.js';
import { promptFields } from './prompt-fields.js';
import { PromptTests } from './tests.js';

const TagInstructions = Text.refine(
  (markdown) => !/<\s*\/\s*tag-instructions/i.test(markdown),
  'may not contain "</tag-instructions", which would end the entry early',
);

/** The kinds that users write whole. Labels and keys are records too, but have operations of their own. */
export const DocumentKind = z
  .enum(['site', 'tag', 'app', 'prompt'])
  .meta({ id: 'DocumentKind', description: 'A kind of document.' });
export type DocumentKind = z.infer<typeof DocumentKind>;

export const DocumentRef = z.object({
  kind: DocumentKind,
  id: z.string().describe("A tag's is `scope/tag`, and the site's `site`."),
});
export type DocumentRef = z.infer<typeof DocumentRef>;

export const User = z
  .object({ ...DocumentRef.shape, label: z.string().optional().describe('Absent for its newest version.') })
  .meta({ id: 'DocumentUser', description: 'A document that enables a tag, or includes a prompt.' });
export type User = z.infer<typeof User>;

export const UserPage = pageOf(User, 'DocumentUserPage');

export const Site = strict({ features: SiteFeatures.optional() });
export type Site = z.infer<typeof Site>;

export const Tag = strict({
  scope: DotlessId,
  tag: DotlessId,
  llmInstructionsMd: TagInstructions.optional().describe('Markdown that teaches the model the tag.'),
  tagTitle: OneLine.optional().describe('The heading of its entry; the tag unless given.'),
  shortTagEx: z.string().optional().describe('Shown in the built-in example line; `<tag></tag>` unless given.'),
  usageMode: z.enum(['chat-app', 'global']).optional().describe('`global`: on for every app that does not disable it.'),
  disabled: z.boolean().optional().describe('True keeps it out of every prompt.'),
  canBeGeneratedByLlm: z.boolean().optional().describe('False keeps it out of every prompt.'),
  priority: Priority.optional(),
  contentSchema: z
    .union([AnyObject, z.boolean()])
    .optional()
    .describe("A JSON Schema (2020-12) that `/v1/verify` holds the tag's content against."),
  status: z.string().optional().describe('As in Pika: any but `enabled` keeps it out of every prompt.'),
  chatAppId: z.string().optional().describe('As in Pika: `chat-app-global` makes it global. No other has an effect.'),
  description: inert(z.string()),
  widget: inert(AnyObject),
  renderingContexts: inert(AnyObject),
  componentAgentInstructionsMd: inert(AnyObject),
  intentRouterCommands: inert(z.array(AnyObject)),
  isMock: inert(z.boolean()),
  canBeGeneratedByTool: inert(z.boolean()),
  dontCacheThis: inert(z.boolean()),
  legacyTagName: inert(z.string()),
  createdBy: inert(z.string()),
  lastUpdatedBy: inert(z.string()),
  createDate: inert(z.string()),
  lastUpdate: inert(z.string()),
});
export type Tag = z.infer<typeof Tag>;

export const App = strict({
  chatAppId: Id,
  title: z.string().optional().describe('A name for people.'),
  features: Features.optional(),
});
export type App = z.infer<typeof App>;

export const Prompt = strict({
  name: Id,
  description: z.string().optional().describe('A note for people.'),
  ...z.object(promptFields).partial().shape,
  tests: PromptTests.optional(),
});
export type Prompt = z.infer<typeof Prompt>;

/** For a schema that takes a prompt to store. */
export const HAS_TEXT = z.refine<Pick<Prompt, 'prompt' | 'chat'>>(
  ({ prompt, chat }) => (prompt ?? chat) !== undefined,
  {
    path: ['prompt'],
    message: 'required, unless there is a chat',
  },
);

export const SiteBody = strict({ ...Site.shape, meta: IgnoredMeta }).meta({
  id: 'SiteBody',
  description: 'The configuration that every app starts from.',
  examples: [{ features: { agentInstructionAssistance: { enabled: true, includeInstructionsForTags: true } } }],
});
export const TagBody = strict({ ...Tag.partial({ scope: true, tag: true }).shape, meta: IgnoredMeta }).meta({
  id: 'TagBody',
  description: 'A UI element that the model may write in its reply. Id fields, if given, must match the path.',
  examples: [{ tagTitle: 'Order cards', llmInstructionsMd: 'Show an order as `<order>ORDER-ID</order>`.' }],
});
export const AppBody = strict({ ...App.partial({ chatAppId: true }).shape, meta: IgnoredMeta }).meta({
  id: 'AppBody',
  description: 'A chat app. Its id, if given, must match the path.',
  examples: [{ title: 'Support', features: { tags: { tagsEnabled: [{ scope: 'builtin', tag: 'chart' }] } } }],
});
export const PromptBody = strict({ ...Prompt.partial({ name: true }).shape, meta: IgnoredMeta })
  .check(HAS_TEXT)
  .meta({
    id: 'PromptBody',
    description: 'A prompt to store. Its name, if given, must match the path.',
    examples: [{ prompt: 'You help {{name}}.', defaults: { name: 'a customer' } }],
  });

export const StoredSite = z.object({ ...Site.shape, meta: Meta }).meta({ id: 'Site', description: 'The stored site.' });
export const StoredTag = z.object({ ...Tag.shape, meta: Meta }).meta({ id: 'Tag', description: 'A stored tag.' });
export const StoredApp = z.object({ ...App.shape, meta: Meta }).meta({ id: 'App', description: 'A stored chat app.' });
export const StoredPrompt = z
  .object({ ...Prompt.shape, meta: Meta })
  .meta({ id: 'Prompt', description: 'A version of a stored prompt.' });

export const SitePage = pageOf(StoredSite, 'SitePage');
export const TagPage = pageOf(StoredTag, 'TagPage');
export const AppPage = pageOf(StoredApp, 'AppPage');
export const PromptPage = pageOf(StoredPrompt, 'PromptPage');

export const VersionChoice = strict({ version: Ordinal }).meta({
  id: 'VersionChoice',
  description: 'One version of a document.',
  examples: [{ version: 1 }],
});
export type VersionChoice = z.infer<typeof VersionChoice>;

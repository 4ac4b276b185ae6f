import { z } from 'zod';
import { CacheTtl, Chat, ModelId, ProviderOptions, Settings, Tools, Turn } from './call.js';
import { AnyObject, Text } from './common.js';
import { Phase, Workflow } from './dynamic.js';
import { Format } from './formats.js';
import { LIMITS } from './limits.js';

export const Syntax = z.enum(['text', 'template', 'python']);
export type Syntax = z.infer<typeof Syntax>;

export const OnMissing = z.enum(['error', 'keep', 'empty']);
export type OnMissing = z.infer<typeof OnMissing>;

/** A compile that has one of these needs a `model`. */
const modelFields = {
  tools: Tools.describe('The functions that the model may call.'),
  outputSchema: AnyObject.describe('A JSON Schema for the reply.'),
  settings: Settings,
  providerOptions: ProviderOptions,
  cacheTtl: CacheTtl.describe('How long cache marks last, where the provider has the choice; `5m` unless given.'),
  maxInputTokens: z
    .union([z.int().min(1), z.literal('auto')])
    .describe("Limits `inputTokens.total`, by dropping old turns and then pieces. `auto` fits the model's window."),
};

export const MODEL_FIELDS = Object.keys(modelFields) as (keyof typeof modelFields)[];

/** What a stored prompt and a compile request have in common. */
export const promptFields = {
  prompt: Text.describe('The raw prompt.'),
  syntax: Syntax.describe(
    '`text` knows only the block placeholders; `template` is Mustache; `python` is a format string. ' +
      'Left out, it is `template` if the request has `state`, `defaults`, `partials`, `instructions`, `phases`, `workflow`, `chat`, `turn` or `promptRef`.',
  ),
  defaults: AnyObject.describe('Values for the names that `state` lacks.'),
  onMissing: OnMissing.describe('What a `{{name}}` or partial without a value does; `error` unless given.'),
  singleBraces: z
    .boolean()
    .describe(
      "False turns the `{name}` form off. True fills it in Markdown code too, where it might be the code's own.",
    ),
  templateKeys: z
    .array(z.string())
    .describe('State keys whose text is itself a template; `["_instructions_override"]` unless given.'),
  guidanceTools: z.array(z.string()).describe('Tools whose `_system_message` is lifted into the prompt; `*` for all.'),
  partials: z
    .record(z.string().max(LIMITS.nameLength), Text, {
      error: ({ code }) =>
        code === 'invalid_key' ? `use a name of at most ${LIMITS.nameLength} characters` : undefined,
    })
    .describe('Templates for `{{> name}}`.'),
  phases: z.array(Phase).max(LIMITS.listLength).describe('Changes to the instruction, by state.'),
  workflow: Workflow,
  maxTokens: z
    .int()
    .min(0)
    .describe('Limits the tokens of the prompt, `chat` and turn text, by dropping pieces that have a `priority`.'),
  chat: Chat.describe('Messages after the prompt, such as examples. The history goes at its mark, or else last.'),
  turn: Turn.describe("A template for text beside the user's message. It is the place for live data."),
  format: Format.describe('The shape of `messages` and of `request`; `openai` unless given.'),
  model: ModelId.describe("The provider's model id. With it, `request` is the whole call, counted and marked."),
  cacheBreakpoint: z
    .boolean()
    .describe("Whether to set marks for the provider's cache. With `model`, true unless given."),
  ...modelFields,
};
export type PromptField = keyof typeof promptFields;

export const PROMPT_FIELDS = Object.keys(promptFields) as PromptField[];

/** A request adds its keys to those of the stored prompt, at the top or at every depth. Any other field it replaces whole. */
export const MERGED_BY_KEY: Partial<Record<PromptField, 'top' | 'deep'>> = {
  defaults: 'top',
  partials: 'top',
  settings: 'deep',
  providerOptions: 'deep',
};

import { z } from 'zod';
import { AnyObject, Text } from './common.js';
import { Phase, Workflow } from './dynamic.js';
import { LIMITS } from './limits.js';

export const Syntax = z.enum(['text', 'template', 'python']);
export type Syntax = z.infer<typeof Syntax>;

export const OnMissing = z.enum(['error', 'keep', 'empty']);
export type OnMissing = z.infer<typeof OnMissing>;

/** What a stored prompt and a compile request have in common. */
export const promptFields = {
  prompt: Text.describe('The raw prompt.'),
  syntax: Syntax.describe(
    '`text` knows only the block placeholders; `template` is Mustache; `python` is a format string. ' +
      'Left out, it is `template` if the request has `state`, `defaults`, `partials`, `instructions`, `phases`, `workflow` or `promptRef`.',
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
  maxTokens: z.int().min(0).describe("Limits `tokens` plus the turn's, by dropping pieces that have a `priority`."),
};
export type PromptField = keyof typeof promptFields;

export const PROMPT_FIELDS = Object.keys(promptFields) as PromptField[];

/** A request adds its keys to those of the stored prompt. Any other field it replaces whole. */
export const MERGED_BY_KEY: ReadonlySet<PromptField> = new Set(['defaults', 'partials']);

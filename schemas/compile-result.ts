import { z } from 'zod';
import { AnyObject } from './common.js';
import { Placement } from './dynamic.js';
import { SWITCHES } from './features.js';
import { ProviderRequest } from './formats.js';

export const Warning = z
  .object({
    code: z.enum([
      'guidance_ignored',
      'no_cache_breakpoint',
      'tag_without_instructions',
      'unrendered_instruction',
      'unresolved_variable',
      'unused_placeholder',
    ]),
    message: z.string(),
  })
  .meta({ id: 'Warning', description: 'Something that did not stop the compile, but may be a mistake.' });
export type Warning = z.infer<typeof Warning>;

export const Source = z
  .object({
    kind: z.enum(['prompt', 'phase', 'partial', 'block', 'tag', 'slot', 'value', 'separator']),
    name: z.string().optional(),
  })
  .meta({ id: 'Source', description: 'Where a piece of the prompt came from.' });
export type Source = z.infer<typeof Source>;

export const SwitchState = z
  .object({ enabled: z.boolean(), from: z.enum(['site', 'app', 'request', 'default']) })
  .meta({ id: 'SwitchState', description: 'Whether a block is on, and the layer that decided.' });
export type SwitchState = z.infer<typeof SwitchState>;

export const TagDecision = z
  .object({ scope: z.string(), tag: z.string(), included: z.boolean(), reason: z.string() })
  .meta({ id: 'TagDecision', description: "Whether a tag's instructions are in the prompt, and why." });
export type TagDecision = z.infer<typeof TagDecision>;

export const NodeRun = z
  .object({
    name: z.string(),
    type: z.enum(['instruction', 'branch', 'generate']),
    exit: z.string().describe('The next node; empty where the workflow ended.'),
    diagnostics: z.object({
      parameters: AnyObject.describe('The parameters as used, in the chosen locale.'),
      matched: z.boolean().optional().describe("Whether a branch's condition held."),
      input: z.object({ prompt: z.array(AnyObject).describe('The messages as the model gets them.') }).optional(),
    }),
  })
  .meta({ id: 'NodeRun', description: 'One workflow node that ran.' });
export type NodeRun = z.infer<typeof NodeRun>;

export const Explanation = z
  .object({
    segments: z
      .array(z.object({ text: z.string(), tokens: z.int().describe('Of this text alone.'), source: Source }))
      .describe('They join to `prompt`.'),
    features: z.record(z.enum(SWITCHES), SwitchState),
    tags: z.array(TagDecision).describe('Every tag that is listed or global.'),
    phases: z.array(z.object({ name: z.string(), matched: z.boolean(), applied: z.boolean(), reason: z.string() })),
    nodes: z.array(NodeRun).describe('In the order run.'),
    cache: z.object({
      stableTokens: z.int().describe('The prefix that a provider can cache.'),
      brokenBy: z.string().optional().describe('The value or slot that ends it.'),
    }),
  })
  .meta({ id: 'Explanation', description: 'Why each piece is in the prompt, or is not.' });
export type Explanation = z.infer<typeof Explanation>;

export const Dropped = z
  .object({ kind: z.enum(['tag', 'phase', 'instruction']), name: z.string() })
  .meta({ id: 'Dropped', description: 'A piece that `maxTokens` left out.' });
export type Dropped = z.infer<typeof Dropped>;

export const CompileResult = z
  .object({
    prompt: z.string(),
    tokens: z.int().describe('The exact count for `prompt`.'),
    revision: z.int().describe('The configuration used. Send it as `revision` to make this prompt again.'),
    warnings: z.array(Warning),
    promptVersion: z.int().optional().describe('With `promptRef`: the version used.'),
    phases: z.array(z.string()).optional().describe('With `phases`: the ones applied, in order.'),
    turn: z.object({ text: z.string(), placement: Placement, tokens: z.int() }).optional(),
    request: ProviderRequest.optional(),
    dropped: z.array(Dropped).optional().describe('With `maxTokens`: what was left out, in order.'),
    explain: Explanation.optional(),
    stale: z.literal(true).optional().describe('Postgres is out of reach, so the configuration may be out of date.'),
  })
  .meta({
    id: 'CompileResult',
    description: 'The final prompt.',
    examples: [{ prompt: 'Hello, world!', tokens: 4, revision: 17, warnings: [] }],
  });
export type CompileResult = z.infer<typeof CompileResult>;

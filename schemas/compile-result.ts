import { z } from 'zod';
import { CacheTtl, ChatMessage, Tool } from './call.js';
import { AnyObject } from './common.js';
import { Placement } from './dynamic.js';
import { SWITCHES } from './features.js';
import { AnyProviderRequest, Format } from './formats.js';

export const Warning = z
  .object({
    code: z
      .enum([
        'guidance_ignored',
        'model_not_given',
        'no_cache_breakpoint',
        'over_context_window',
        'tag_without_instructions',
        'unknown_label',
        'unrendered_instruction',
        'unresolved_variable',
        'unsupported_setting',
        'unused_placeholder',
      ])
      .meta({ id: 'WarningCode', description: 'The kind of a warning.' }),
    message: z.string(),
  })
  .meta({ id: 'Warning', description: 'Something that did not stop the compile, but may be a mistake.' });
export type Warning = z.infer<typeof Warning>;

export const Source = z
  .object({
    kind: z
      .enum(['prompt', 'phase', 'chat', 'turn', 'partial', 'block', 'tag', 'slot', 'value', 'separator'])
      .meta({ id: 'SourceKind', description: 'A kind of source.' }),
    name: z.string().optional(),
  })
  .meta({ id: 'Source', description: 'Where a piece of the prompt came from.' });
export type Source = z.infer<typeof Source>;

export const SwitchState = z
  .object({ enabled: z.boolean(), from: z.enum(['site', 'app', 'request', 'default', 'outputSchema']) })
  .meta({ id: 'SwitchState', description: 'Whether a block is on, and the layer that decided.' });
export type SwitchState = z.infer<typeof SwitchState>;

export const TagDecision = z
  .object({ scope: z.string(), tag: z.string(), included: z.boolean(), reason: z.string() })
  .meta({ id: 'TagDecision', description: "Whether a tag's instructions are in the prompt, and why." });
export type TagDecision = z.infer<typeof TagDecision>;

export const SlotDecision = z
  .object({
    name: z.string(),
    node: z.string().optional().describe('The node that attached it, unless the request did.'),
    applied: z.boolean(),
    reason: z.string(),
  })
  .meta({ id: 'SlotDecision', description: 'Whether an instruction reaches the model, and why.' });
export type SlotDecision = z.infer<typeof SlotDecision>;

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

const Segments = z.array(
  z.object({ text: z.string(), tokens: z.int().describe('Of this text alone.'), source: Source }),
);

export const CacheMark = z
  .object({
    reason: z.enum(['stableSystem', 'aheadOfChange', 'endOfHistory', 'previousTurn', 'examples']),
    path: z.array(z.union([z.string(), z.int()])).describe('The field of `request`, and the index in it.'),
    block: z.int().optional().describe("The index of the marked block in that message, leaving out promptc's marks."),
    ttl: CacheTtl.optional().describe('Where the provider has the choice.'),
    tokens: z.int().describe('An estimate of the input up to the mark.'),
  })
  .meta({ id: 'CacheMark', description: 'A cache mark that promptc set.' });
export type CacheMark = z.infer<typeof CacheMark>;

export const InputPrice = z
  .object({
    withoutCache: z.number(),
    withCache: z.number().describe('Once the provider has cached all that it can of this call.'),
    firstCall: z.number().describe('While nothing is cached yet, with the charge for writing to the cache.'),
  })
  .meta({ id: 'InputPrice', description: "The input's list price, in US dollars." });
export type InputPrice = z.infer<typeof InputPrice>;

export const Explanation = z
  .object({
    segments: Segments.describe('They join to `prompt`.'),
    messages: z
      .array(
        z.object({
          kind: z
            .enum(['chat', 'turn'])
            .meta({ id: 'MessageKind', description: 'The field that an authored message comes from.' }),
          role: ChatMessage.shape.role,
          segments: Segments,
        }),
      )
      .optional()
      .describe('The `chat` entries and the turn text, if there are any.'),
    features: z.record(z.enum(SWITCHES), SwitchState),
    tags: z.array(TagDecision).describe('Every tag that is listed or global.'),
    phases: z.array(
      z
        .object({ name: z.string(), matched: z.boolean(), applied: z.boolean(), reason: z.string() })
        .meta({ id: 'PhaseDecision', description: 'Whether a phase applies, and why.' }),
    ),
    nodes: z.array(NodeRun).describe('In the order run.'),
    slots: z
      .array(SlotDecision)
      .optional()
      .describe("The request's instructions and those of the nodes that ran, if there are any."),
    cache: z.object({
      stableTokens: z.int().describe('The prefix that a provider can cache.'),
      brokenBy: z.string().optional().describe('The value or slot that ends it.'),
      marks: z.array(CacheMark).optional().describe('With `model`: in the order of the call.'),
    }),
    price: InputPrice.optional(),
    fit: z
      .object({
        window: z.int().optional().describe("The model's, if promptc knows it."),
        limit: z.int().optional().describe('`maxInputTokens`, with `auto` worked out.'),
        droppedTokens: z.int().describe('What the messages that were left out would have counted.'),
      })
      .meta({ id: 'Fit', description: 'The room that a call with `model` has.' })
      .optional(),
  })
  .meta({ id: 'Explanation', description: 'Why each piece is in the prompt, or is not.' });
export type Explanation = z.infer<typeof Explanation>;

export const Dropped = z
  .object({
    kind: z
      .enum(['tag', 'phase', 'instruction'])
      .meta({ id: 'PieceKind', description: 'A kind of piece that a limit on tokens may drop.' }),
    name: z.string(),
  })
  .meta({ id: 'Dropped', description: 'A piece that a limit on tokens left out.' });
export type Dropped = z.infer<typeof Dropped>;

export const InputTokens = z
  .object({
    total: z.int(),
    prompt: z.int().describe('The prompt and the output schema.'),
    tools: z.int().describe('The tools, with what the provider adds to teach their use.'),
    messages: z.int().describe('The history that is sent, `chat` and turn text.'),
  })
  .meta({ id: 'InputTokens', description: 'An estimate of what the provider will report as input.' });
export type InputTokens = z.infer<typeof InputTokens>;

export const CompileResult = z
  .object({
    prompt: z.string(),
    tokens: z.int().describe('The exact count for `prompt`.'),
    revision: z.int().describe('The configuration used. Send it as `revision` to make this prompt again.'),
    warnings: z.array(Warning),
    promptVersion: z.int().optional().describe('With `promptRef`: the version used.'),
    rollout: z
      .enum(['candidate', 'stable'])
      .optional()
      .describe('If a document that was read is in mid-rollout: the side that this request is on.'),
    phases: z.array(z.string()).optional().describe('With `phases`: the ones applied, in order.'),
    turn: z
      .object({ text: z.string(), placement: Placement, tokens: z.int() })
      .meta({ id: 'RenderedTurn', description: 'The turn text of this call.' })
      .optional(),
    model: z.string().optional().describe('As resolved, since a stored prompt may have chosen it.'),
    format: Format.optional(),
    request: AnyProviderRequest.optional(),
    headers: z.record(z.string(), z.string()).optional().describe('HTTP headers that the call needs, if any.'),
    tools: z.array(Tool).optional().describe('For `ai-sdk`, whose `request` only names them.'),
    outputSchema: AnyObject.optional().describe('For `ai-sdk`, whose `request` cannot hold it.'),
    inputTokens: InputTokens.optional(),
    droppedMessages: z.int().optional().describe('With `model`: how many of `messages` were left out.'),
    dropped: z.array(Dropped).optional().describe('With `maxTokens` or `maxInputTokens`: what was left out, in order.'),
    explain: Explanation.optional(),
    stale: z
      .literal(true)
      .optional()
      .describe('Postgres, or for a client the service, is out of reach. The configuration may be out of date.'),
  })
  .meta({
    id: 'CompileResult',
    description: 'The final prompt.',
    examples: [{ prompt: 'Hello, world!', tokens: 4, revision: 17, warnings: [] }],
  });
export type CompileResult = z.infer<typeof CompileResult>;

import { z } from 'zod';
import { strict, Text } from './common.js';
import { ONE_LABEL, requestFields } from './compile-request.js';
import { TemplateOrigin } from './problem.js';

export const Finding = z
  .object({
    code: z.string().describe('The rule, or the code of the error that a compile would give.'),
    severity: z.enum(['error', 'warning', 'info']).describe('An `error` fails a compile.'),
    message: z.string().describe('What is wrong and how to mend it.'),
    line: z.int().optional().describe('From 1, within the text that `source` or `field` names.'),
    column: z.int().optional().describe('From 1, in UTF-16 code units.'),
    source: TemplateOrigin.optional(),
    field: z
      .array(z.union([z.string(), z.int()]))
      .optional()
      .describe('The keys and indexes that lead to the field of the request or stored prompt, or else of `tag`.'),
    tag: z.string().optional().describe('The tag that the finding is in, as `scope/tag`.'),
  })
  .meta({ id: 'Finding', description: 'One thing that lint found.' });
export type Finding = z.infer<typeof Finding>;

export const LintReport = z
  .object({
    findings: z.array(Finding),
    variables: z.array(z.string()).describe('Every name that a template or a condition reads.'),
  })
  .meta({ id: 'LintReport', description: 'What lint found in all branches and phases.' });
export type LintReport = z.infer<typeof LintReport>;

export const VerifyRequest = strict({ ...requestFields, reply: Text.describe("The model's reply.") })
  .check(ONE_LABEL)
  .refine(({ prompt, promptRef }) => prompt == null || promptRef == null, {
    path: ['prompt'],
    message: 'give "prompt" or "promptRef", not both',
  })
  .meta({
    id: 'VerifyRequest',
    description: 'A reply, and the compile request that led to it. The prompt may be left out.',
    examples: [{ chatAppId: 'demo', reply: '<answer>Hello. <prompt>What can you do?</prompt></answer>' }],
  });
export type VerifyRequest = z.infer<typeof VerifyRequest>;

export const ReplyProblem = z
  .object({
    code: z.enum(['not_enclosed', 'tag_not_enabled', 'unclosed_tag', 'invalid_json', 'schema_mismatch']),
    message: z.string(),
    line: z.int(),
    column: z.int(),
  })
  .meta({ id: 'ReplyProblem', description: 'One way in which a reply breaks its instructions.' });
export type ReplyProblem = z.infer<typeof ReplyProblem>;

export const TextPart = z
  .object({ type: z.literal('text'), text: z.string() })
  .meta({ id: 'TextPart', description: "A reply's Markdown." });

export const TagPart = z
  .object({
    type: z.literal('tag'),
    scope: z.string(),
    tag: z.string(),
    content: z.string().describe('As written between its brackets.'),
    value: z.unknown().optional().describe('The parsed content, if the tag has a `contentSchema` and it is JSON.'),
  })
  .meta({ id: 'TagPart', description: 'One of the tags that the model was offered.' });
export type TagPart = z.infer<typeof TagPart>;

export const ReplyPart = z
  .discriminatedUnion('type', [TextPart, TagPart])
  .meta({ id: 'ReplyPart', description: 'A part of a reply.' });
export type ReplyPart = z.infer<typeof ReplyPart>;

export const VerifyReport = z
  .object({
    ok: z.boolean(),
    problems: z.array(ReplyProblem),
    parts: z.array(ReplyPart).describe('The reply in order, without its thinking and its `<answer>`.'),
    repairPrompt: z.string().optional().describe('A message that asks the model to mend the problems.'),
  })
  .meta({ id: 'VerifyReport', description: 'Whether a reply follows its instructions.' });
export type VerifyReport = z.infer<typeof VerifyReport>;

import { z } from 'zod';

export const STATUS_BY_CODE = {
  invalid_request: 400,
  unauthorized: 401,
  forbidden: 403,
  not_found: 404,
  unknown_app: 404,
  unknown_prompt: 404,
  method_not_allowed: 405,
  request_timeout: 408,
  in_use: 409,
  history_conflict: 409,
  version_conflict: 412,
  too_large: 413,
  unsupported_media_type: 415,
  ambiguous_syntax: 422,
  broken_release: 422,
  foreign_syntax: 422,
  invalid_workflow: 422,
  limit_exceeded: 422,
  missing_variable: 422,
  not_a_list: 422,
  over_budget: 422,
  param_not_mutable: 422,
  template_syntax: 422,
  test_failed: 422,
  unknown_model: 422,
  unknown_tag: 422,
  unknown_tool: 422,
  unsafe_integer: 422,
  unsupported_setting: 422,
  internal: 500,
  unavailable: 503,
} as const;
export type ProblemCode = keyof typeof STATUS_BY_CODE;

export const TemplateOrigin = z
  .object({
    kind: z
      .enum(['prompt', 'phase', 'partial', 'node', 'chat', 'turn'])
      .meta({ id: 'TemplateKind', description: 'What holds a template.' }),
    name: z.string().optional(),
  })
  .meta({ id: 'TemplateOrigin', description: 'The text that a line and column count in.' });
export type TemplateOrigin = z.infer<typeof TemplateOrigin>;

export const TestResult = z
  .object({
    prompt: z.string(),
    name: z.string(),
    ok: z.boolean(),
    message: z.string().optional().describe('Why it failed.'),
    version: z.int().describe('The version of the prompt that holds the test.'),
    label: z.string().optional().describe('The label that it ran at.'),
    failedBefore: z.literal(true).optional().describe('It fails without this write too, and so does not stop it.'),
  })
  .meta({ id: 'TestResult', description: "The outcome of one of a prompt's tests." });
export type TestResult = z.infer<typeof TestResult>;

export function stopsWrite({ ok, failedBefore }: TestResult): boolean {
  return !ok && !failedBefore;
}

export const ProblemBody = z
  .object({
    type: z.string(),
    title: z.string(),
    status: z.int(),
    code: z
      .enum(Object.keys(STATUS_BY_CODE) as [ProblemCode, ...ProblemCode[]])
      .meta({ id: 'ProblemCode', description: 'Stable; branch on this.' }),
    detail: z.string().describe('The cause and the fix.'),
    line: z.int().optional().describe('From 1.'),
    column: z.int().optional().describe('From 1, in UTF-16 code units.'),
    source: TemplateOrigin.optional(),
    partial: z.string().optional().describe('With `missing_variable`: the name, if it is a partial that is missing.'),
    field: z
      .array(z.union([z.string(), z.int()]))
      .optional()
      .describe('The keys and indexes that lead to the faulty field of the body.'),
    errors: z
      .array(
        z
          .object({ path: z.string(), message: z.string() })
          .meta({ id: 'FieldError', description: 'One fault in the shape of a request.' }),
      )
      .optional(),
    tests: z.array(TestResult).optional().describe('With `test_failed`: all that ran.'),
  })
  .meta({
    id: 'Problem',
    description: 'An error, as in RFC 9457.',
    examples: [
      {
        type: 'about:blank',
        title: 'Not Found',
        status: 404,
        code: 'unknown_app',
        detail: 'There is no chat app "shop". Create it with PUT /v1/apps/shop.',
      },
    ],
  });
export type ProblemBody = z.infer<typeof ProblemBody>;

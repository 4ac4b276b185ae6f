import { z } from 'zod';
import { Name, strict } from './common.js';
import { environmentFields, ONE_LABEL, PromptRef, requestFields } from './compile-request.js';
import { LIMITS } from './limits.js';
import { ProblemBody, TestResult } from './problem.js';

const { prompt: _prompt, promptRef: _promptRef, revision: _revision, ...fields } = requestFields;

const Texts = z.array(z.string().min(1));

const Expectation = strict({
  contains: Texts.optional().describe(
    'Each must be in the prompt, `chat`, the turn text, the tools or the output schema.',
  ),
  excludes: Texts.optional().describe('None may be in any of those.'),
  phases: z.array(z.string()).optional().describe('Exactly these apply, in any order.'),
  maxTokens: z.int().min(0).optional().describe('The most tokens in the prompt, `chat` and turn text together.'),
  error: ProblemBody.shape.code.optional().describe('The compile must fail with this code.'),
}).refine(({ error, ...others }) => error === undefined || Object.keys(others).length === 0, {
  path: ['error'],
  message: 'a compile that fails has no text to check; give nothing beside it',
});
export type Expectation = z.infer<typeof Expectation>;

export const PromptTest = strict({
  name: Name,
  request: strict(fields)
    .optional()
    .describe(
      'A compile request without its prompt. Whoever runs the test chooses the label and the side, so its own are ignored.',
    ),
  expect: Expectation.optional().describe('Without `error`, the compile must succeed.'),
}).meta({ id: 'PromptTest', description: 'A request that callers send, and what must hold for its answer.' });
export type PromptTest = z.infer<typeof PromptTest>;

export const PromptTests = z
  .array(PromptTest)
  .max(LIMITS.listLength)
  .describe('They run whenever a write changes what a label serves.');

export const TestRequest = strict({
  promptRef: PromptRef.nullish().describe('Without it, every prompt; with `label`, every one that has the label.'),
  label: environmentFields.label.nullish(),
})
  .check(ONE_LABEL)
  .meta({ id: 'TestRequest', description: 'Whose tests to run.', examples: [{ promptRef: { name: 'support' } }] });
export type TestRequest = z.infer<typeof TestRequest>;

export const TestReport = z
  .object({ ok: z.boolean(), tests: z.array(TestResult) })
  .meta({ id: 'TestReport', description: 'Whether the tests pass.' });
export type TestReport = z.infer<typeof TestReport>;

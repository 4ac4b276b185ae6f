import { z } from 'zod';
import { Id, AnyObject, Ordinal, strict } from './common.js';
import { Instruction } from './dynamic.js';
import { Features } from './features.js';
import { LIMITS } from './limits.js';
import { promptFields } from './prompt-fields.js';

export const Encoding = z.enum(['o200k_base', 'cl100k_base']);
export type Encoding = z.infer<typeof Encoding>;

export const PromptRef = strict({ name: Id, label: Id.optional(), version: Ordinal.optional() })
  .refine((ref) => ref.label === undefined || ref.version === undefined, 'give "label" or "version", not both')
  .meta({ id: 'PromptRef', description: 'A stored prompt: its newest version, unless a label or version is given.' });
export type PromptRef = z.infer<typeof PromptRef>;

type Nullish<Shape extends Record<string, z.ZodType>> = {
  [Field in keyof Shape]: z.ZodOptional<z.ZodNullable<Shape[Field]>>;
};

/** Generated clients send null for the fields that they were not given. */
function nullish<Shape extends Record<string, z.ZodType>>(shape: Shape): Nullish<Shape> {
  const fields = Object.entries(shape).map(([name, schema]) => [name, schema.nullish()]);
  return Object.fromEntries(fields) as Nullish<Shape>;
}

export const environmentFields = {
  label: Id.describe('Reads each document at this label. A site, app or tag that lacks it is read at its newest.'),
  rolloutKey: z.string().max(1024).describe("Such as a user's id. It decides on which side of a rollout this falls."),
};

export const requestFields = nullish({
  chatAppId: Id.describe('The chat app. Without it, the site is the only stored layer.'),
  features: Features,
  ...environmentFields,
  ...promptFields,
  promptRef: PromptRef,
  state: AnyObject.describe('The values that templates and conditions read.'),
  instructions: z.array(Instruction).max(LIMITS.listLength).describe('Slots for this compile.'),
  locale: z.string().max(64).describe('Chooses localized text, as in `de-AT`.'),
  messages: z.array(AnyObject).describe("The history, in the provider's own shape. Adds `request` to the answer."),
  encoding: Encoding.describe('The tokenizer; `o200k_base` unless given.'),
  explain: z.boolean().describe('Adds `explain` to the answer.'),
  revision: z.int().min(0).describe('Uses the configuration as it was at this revision. Needs the `viewer` role.'),
});

interface Labelled {
  readonly label?: string | null;
  readonly promptRef?: PromptRef | null;
}

export function labelOf({ label, promptRef }: Labelled): string | undefined {
  return label ?? promptRef?.label;
}

export const ONE_LABEL = z.refine<Labelled>(
  (request) => (request.promptRef?.label ?? labelOf(request)) === labelOf(request),
  {
    path: ['label'],
    message: 'differs from promptRef.label; give only one of them',
  },
);

export const CompileRequest = strict(requestFields)
  .check(ONE_LABEL)
  .refine(({ prompt, chat, promptRef }) => (promptRef == null ? (prompt ?? chat) != null : prompt == null), {
    path: ['prompt'],
    message: 'give either "prompt" or "promptRef"',
  })
  .meta({
    id: 'CompileRequest',
    description: 'A raw prompt, and what to compile it with. Null means "not given".',
    examples: [
      { chatAppId: 'demo', prompt: 'You help {{name}}.\n\n{{prompt-assistance}}', state: { name: 'a customer' } },
    ],
  });
export type CompileRequest = z.infer<typeof CompileRequest>;

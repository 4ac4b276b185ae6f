import { z } from 'zod';
import { Name, OneLine, Priority, strict, Text } from './common.js';
import { TagRef } from './features.js';
import { areMany, countValues, firstIssuesWithin, STOP_EARLY } from './first-issues.js';
import { LIMITS } from './limits.js';

export type Scalar = string | number | boolean | null;
export interface Operators {
  in?: Test[];
  not?: Test;
  exists?: boolean;
  gt?: number;
  gte?: number;
  lt?: number;
  lte?: number;
  contains?: Scalar;
}
export type Test = Scalar | Operators;

const scalars = [z.string(), z.number(), z.boolean(), z.null()] as const;

/** Checked as a `Test`, out of zod's sight: it cannot compile any schema that holds a cycle. */
const InnerTest = z
  .custom<Test>()
  .superRefine((test, context) => {
    const [issue] =
      (areMany(countValues(test)) && firstIssuesWithin(Test, test)) ||
      (Test.safeParse(test, STOP_EARLY).error?.issues ?? []);
    if (issue) context.addIssue({ ...issue, continue: false });
  })
  .meta({
    description: 'A `Test`.',
    anyOf: [
      ...['string', 'number', 'boolean', 'null'].map((type) => ({ type })),
      { type: 'object', additionalProperties: true },
    ],
  });

const Operators: z.ZodType<Operators> = strict({
  in: z.array(InnerTest).optional(),
  not: InnerTest.optional(),
  exists: z.boolean().optional(),
  gt: z.number().optional(),
  gte: z.number().optional(),
  lt: z.number().optional(),
  lte: z.number().optional(),
  contains: z.union(scalars).optional(),
})
  .refine((operators) => Object.keys(operators).length > 0, 'give at least one operator, such as "in" or "exists"')
  .meta({ id: 'Operators', description: 'Tests on one value, all of which must hold.' });

export const Test: z.ZodType<Test> = z
  .union([...scalars, Operators])
  .meta({ id: 'Test', description: 'A value to equal, or operators.' });

const AllOf = z.record(z.string(), Test);

export const Condition = z.union([AllOf, z.array(AllOf)]).meta({
  id: 'Condition',
  description: 'Maps dotted names to tests that must all hold. An array of such maps holds if any does.',
  examples: [{ verified: true, 'cart.total': { gt: 100 } }],
});
export type Condition = z.infer<typeof Condition>;

export const Phase = strict({
  name: Name,
  when: Condition.optional(),
  replace: Text.optional().describe("A template that takes the prompt's place. The first match wins."),
  append: Text.optional().describe('A template that follows the prompt. Every match applies.'),
  tagsEnabled: z.array(TagRef).optional().describe('The tags for this phase, as the highest layer.'),
  toolsEnabled: z.array(Name).optional().describe('The names of the `tools` that this phase keeps.'),
  priority: Priority.optional(),
})
  .refine(({ replace, append }) => replace === undefined || append === undefined, 'give either "replace" or "append"')
  .refine(
    ({ replace, append, tagsEnabled, toolsEnabled }) =>
      (replace ?? append ?? tagsEnabled ?? toolsEnabled) !== undefined,
    'give "replace", "append", "tagsEnabled" or "toolsEnabled"',
  )
  .meta({ id: 'Phase', description: 'Changes the instruction with the state of the conversation.' });
export type Phase = z.infer<typeof Phase>;

export const Instruction = strict({ name: Name, text: Text, priority: Priority.optional() }).meta({
  id: 'Instruction',
  description: 'A named slot of static text, which a template reads as `{{slot.<name>}}`.',
});
export type Instruction = z.infer<typeof Instruction>;

/** Described as a map: given one named field, a generated class drops the other locales. */
const TextByLocale = z.object({ default: Text }).catchall(Text).meta({ properties: undefined });

export const LocalizedText = z
  .union([Text, TextByLocale])
  .meta({ id: 'LocalizedText', description: 'One text, or one per locale with a `default`.' });
export type LocalizedText = z.infer<typeof LocalizedText>;

export const Placement = z
  .enum(['beforeUserAsSystem', 'beforeUserAsUser', 'afterUserAsSystem', 'afterUserAsUser'])
  .meta({ id: 'Placement', description: 'Where turn text goes, and in which role.' });
export type Placement = z.infer<typeof Placement>;

const Exit = OneLine.max(LIMITS.nameLength).optional().describe('The next node. Empty or absent ends the workflow.');

const InstructionNode = strict({
  name: Name,
  type: z.literal('instruction'),
  instruction: LocalizedText.optional(),
  outputName: OneLine.max(LIMITS.nameLength).optional().describe("The slot's name; the node's own if empty."),
  defaultExit: Exit,
  priority: Priority.optional(),
}).meta({ id: 'InstructionNode', description: 'Attaches a slot.' });

const BranchNode = strict({
  name: Name,
  type: z.literal('branch'),
  when: Condition.optional(),
  thenExit: Exit,
  elseExit: Exit,
}).meta({ id: 'BranchNode', description: 'Takes an exit by a condition.' });

const GenerateNode = strict({
  name: Name,
  type: z.literal('generate'),
  template: LocalizedText.optional(),
  placement: Placement.optional(),
  defaultExit: Exit.describe('Must be empty.'),
}).meta({ id: 'GenerateNode', description: 'Stands for the model call: renders the turn text and ends the workflow.' });
export type GenerateNode = z.infer<typeof GenerateNode>;

export const WorkflowNode = z
  .discriminatedUnion('type', [InstructionNode, BranchNode, GenerateNode])
  .meta({ id: 'WorkflowNode', description: 'One step of a workflow.' });
export type WorkflowNode = z.infer<typeof WorkflowNode>;

export const Workflow = strict({
  start: OneLine.max(LIMITS.nameLength).optional().describe('The first node to run; the first listed unless given.'),
  nodes: z.array(WorkflowNode).max(LIMITS.listLength),
}).meta({ id: 'Workflow', description: 'Runs before any template is rendered, to attach slots and make turn text.' });
export type Workflow = z.infer<typeof Workflow>;

export const NodePatch = strict({
  ...InstructionNode.shape,
  ...BranchNode.shape,
  ...GenerateNode.shape,
  type: z.enum(['instruction', 'branch', 'generate']),
  priority: Priority.nullable(),
})
  .partial()
  .meta({
    id: 'NodePatch',
    description:
      'New parameters for a node. Structural ones may only repeat their value. A null `priority` removes it.',
    examples: [{ instruction: 'Be brief.' }],
  });
export type NodePatch = z.infer<typeof NodePatch>;

// The parts of a model call beside its prompt.
import { z } from 'zod';
import { AnyObject, strict, Text } from './common.js';
import { Placement } from './dynamic.js';
import { Format } from './formats.js';
import { LIMITS } from './limits.js';

export const ModelId = z
  .string()
  .regex(/^\S{1,2048}$/, "use the provider's id, of 1 to 2,048 characters with no space");

export const ChatMessage = strict({
  role: z.enum(['user', 'assistant', 'system']).meta({ id: 'ChatRole', description: 'Who says a message.' }),
  content: Text.describe('A template.'),
}).meta({ id: 'ChatMessage', description: "A message by the prompt's author, such as one side of an example." });
export type ChatMessage = z.infer<typeof ChatMessage>;

export const HistoryMark = strict({ history: z.literal(true) }).meta({
  id: 'HistoryMark',
  description: 'Stands for `messages`.',
});

export const Chat = z
  .array(z.union([ChatMessage, HistoryMark]))
  .max(LIMITS.listLength)
  .refine((chat) => chat.filter((entry) => 'history' in entry).length <= 1, 'give {"history": true} only once');

export const Turn = z.union([
  Text,
  strict({ template: Text, placement: Placement.optional() }).meta({
    id: 'PlacedTurn',
    description: 'Turn text, and where it goes.',
  }),
]);

export const Tool = strict({
  name: z.string().regex(/^[\w.:-]{1,128}$/, 'use 1 to 128 letters, digits, "_", "-", "." or ":"'),
  description: Text.optional(),
  parameters: AnyObject.optional().describe('A JSON Schema of its arguments.'),
  strict: z.boolean().optional().describe('Has the provider hold the arguments to the schema.'),
}).meta({ id: 'Tool', description: 'A function that the model may call.' });
export type Tool = z.infer<typeof Tool>;

export const Tools = z
  .array(Tool)
  .max(LIMITS.listLength)
  .refine((tools) => new Set(tools.map(({ name }) => name)).size === tools.length, 'give each tool a name of its own');

export const Settings = strict({
  temperature: z.number().min(0).optional(),
  topP: z.number().min(0).max(1).optional(),
  maxOutputTokens: z.int().min(1).optional(),
  stop: z.array(z.string().min(1)).optional(),
}).meta({ id: 'Settings', description: "They are written in each format's own words." });
export type Settings = z.infer<typeof Settings>;

export const ProviderOptions = strict(
  Object.fromEntries(Format.options.map((format) => [format, AnyObject.optional()])) as Record<
    Format,
    z.ZodOptional<typeof AnyObject>
  >,
).meta({ id: 'ProviderOptions', description: "By format: merged into that format's body, at every depth." });

export const CacheTtl = z.enum(['5m', '1h']);
export type CacheTtl = z.infer<typeof CacheTtl>;

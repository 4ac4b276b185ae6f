import { defined, fieldAt, objectsIn, unlessEmpty } from './content.js';
import type { BodyFormat } from './format.js';
import { chosenTools, forcesTool } from './openai-content.js';
import { objectSchema, openAiOutput } from './schema.js';

export const responsesBody: BodyFormat = {
  lacksSettings: ['stop'],
  toolField: 'tools',
  toolOptions: ['tool_choice', 'parallel_tool_calls'],

  write: ({ model, tools, outputSchema: schema, settings }) => ({
    model,
    max_output_tokens: settings.maxOutputTokens,
    temperature: settings.temperature,
    top_p: settings.topP,
    text: schema && { format: { type: 'json_schema', ...openAiOutput(schema) } },
    // Without `strict: false`, the provider would make optional arguments required.
    tools: unlessEmpty(tools)?.map(({ name, description, parameters, strict = false }) =>
      defined({ type: 'function', name, description, parameters: objectSchema(parameters), strict }),
    ),
  }),

  readOptions: (options) => ({
    tools: objectsIn(options.tools),
    forcesTool: forcesTool(options.tool_choice),
    chosenTools: chosenTools(options.tool_choice),
    reasoningContext: fieldAt(options, 'reasoning', 'context'),
    reasoningMode: fieldAt(options, 'reasoning', 'mode'),
    outputSchema: fieldAt(options, 'text', 'format', 'schema'),
    instructions: options.instructions,
    maxOutputTokens: options.max_output_tokens,
  }),
};

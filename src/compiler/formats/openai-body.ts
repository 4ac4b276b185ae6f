import { defined, fieldAt, objectsIn, unlessEmpty } from './content.js';
import type { BodyFormat } from './format.js';
import { chosenTools, forcesTool } from './openai-content.js';
import { openAiOutput } from './schema.js';

export const openaiBody: BodyFormat = {
  toolField: 'tools',
  toolOptions: ['tool_choice', 'parallel_tool_calls'],

  write: ({ model, tools, outputSchema: schema, settings }) => ({
    model,
    max_completion_tokens: settings.maxOutputTokens,
    temperature: settings.temperature,
    top_p: settings.topP,
    stop: settings.stop,
    response_format: schema && {
      type: 'json_schema',
      json_schema: openAiOutput(schema),
    },
    tools: unlessEmpty(tools)?.map((tool) => ({ type: 'function', function: defined(tool) })),
  }),

  readOptions: (options) => ({
    tools: objectsIn(options.tools),
    forcesTool: forcesTool(options.tool_choice),
    chosenTools: chosenTools(options.tool_choice),
    outputSchema: fieldAt(options, 'response_format', 'json_schema', 'schema'),
    maxOutputTokens: options.max_completion_tokens ?? options.max_tokens,
  }),
};

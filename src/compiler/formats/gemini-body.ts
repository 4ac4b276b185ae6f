import { defined, fieldAt, fieldOf, objectsIn, unlessEmpty } from './content.js';
import type { BodyFormat } from './format.js';

/** The model is named in the URL, and a tool has no `strict`. */
export const geminiBody: BodyFormat = {
  promptAliases: ['system_instruction'],
  toolField: 'tools',
  toolOptions: ['toolConfig'],

  write({ tools, outputSchema, settings }) {
    const functionDeclarations = unlessEmpty(tools)?.map(({ name, description, parameters }) =>
      defined({ name, description, parametersJsonSchema: parameters }),
    );
    return {
      generationConfig: defined({
        maxOutputTokens: settings.maxOutputTokens,
        temperature: settings.temperature,
        topP: settings.topP,
        stopSequences: settings.stop,
        responseMimeType: outputSchema && 'application/json',
        responseJsonSchema: outputSchema,
      }),
      tools: functionDeclarations && [{ functionDeclarations }],
    };
  },

  readOptions: ({ tools, toolConfig, generationConfig }) => ({
    tools: objectsIn(tools),
    forcesTool: fieldAt(toolConfig, 'functionCallingConfig', 'mode') === 'ANY',
    chosenTools: [fieldAt(toolConfig, 'functionCallingConfig', 'allowedFunctionNames')].flat(),
    outputSchema: fieldOf(generationConfig, 'responseJsonSchema') ?? fieldOf(generationConfig, 'responseSchema'),
    maxOutputTokens: fieldOf(generationConfig, 'maxOutputTokens'),
  }),
};

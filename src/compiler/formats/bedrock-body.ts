import { stringify } from 'lossless-json';
import { readThinking, unbound, withBindingBeta } from './claude-thinking.js';
import { defined, fieldAt, fieldOf, objectsIn, ttlsOf, unlessEmpty } from './content.js';
import type { BodyFormat } from './format.js';
import { objectSchema, OUTPUT_NAME } from './schema.js';

/** The model is named in the URL. */
export const bedrockBody: BodyFormat = {
  toolField: 'toolConfig',
  toolOptions: ['toolConfig'],

  write: ({ tools, outputSchema, settings }) => ({
    inferenceConfig: defined({
      maxTokens: settings.maxOutputTokens,
      temperature: settings.temperature,
      topP: settings.topP,
      stopSequences: settings.stop,
    }),
    outputConfig: outputSchema && {
      textFormat: {
        type: 'json_schema',
        structure: { jsonSchema: { name: OUTPUT_NAME, schema: stringify(outputSchema) } },
      },
    },
    toolConfig: defined({
      tools: unlessEmpty(tools)?.map(({ name, description, parameters, strict }) => ({
        // An empty description is refused.
        toolSpec: defined({
          name,
          description: description || undefined,
          inputSchema: { json: objectSchema(parameters) },
          strict,
        }),
      })),
    }),
  }),

  readOptions({ toolConfig, additionalModelRequestFields, outputConfig, inferenceConfig }) {
    const entries = objectsIn(fieldOf(toolConfig, 'tools'));
    return {
      tools: entries.filter(({ cachePoint }) => cachePoint == null),
      forcesTool: ['any', 'tool'].some((choice) => fieldAt(toolConfig, 'toolChoice', choice) != null),
      chosenTools: [fieldAt(toolConfig, 'toolChoice', 'tool', 'name')],
      thinking: readThinking(fieldOf(additionalModelRequestFields, 'thinking')),
      outputSchema: fieldAt(outputConfig, 'textFormat', 'structure', 'jsonSchema', 'schema'),
      maxOutputTokens: fieldOf(inferenceConfig, 'maxTokens'),
      marksOnTools: entries.flatMap(({ cachePoint }) => ttlsOf(cachePoint)),
    };
  },

  unbindThinking({ additionalModelRequestFields: given }) {
    const thinking = unbound(fieldOf(given, 'thinking'));
    const betas = withBindingBeta(fieldOf(given, 'anthropic_beta'));
    return thinking && { additionalModelRequestFields: { thinking, anthropic_beta: betas } };
  },
};

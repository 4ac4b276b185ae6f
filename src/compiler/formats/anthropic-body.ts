import { readThinking, unbound, withBindingBeta } from './claude-thinking.js';
import { defined, fieldAt, objectsIn, ttlOf, ttlsOf, unlessEmpty } from './content.js';
import type { BodyFormat } from './format.js';
import { objectSchema } from './schema.js';

/** Later versions of the API, which Anthropic's SDKs ask for, refuse these settings for every model. */
const LAST_VERSION_WITH_SAMPLING = '2023-06-01';
const FORCING = new Set<unknown>(['any', 'tool']);

export const anthropicBody: BodyFormat = {
  toolField: 'tools',
  toolOptions: ['tool_choice'],
  needsReplyLimit: true,

  write: ({ model, tools, outputSchema, settings }) => ({
    model,
    max_tokens: settings.maxOutputTokens,
    temperature: settings.temperature,
    top_p: settings.topP,
    stop_sequences: settings.stop,
    output_config: outputSchema && { format: { type: 'json_schema', schema: outputSchema } },
    tools: unlessEmpty(tools)?.map(({ name, description, parameters, strict }) =>
      defined({ name, description, input_schema: objectSchema(parameters), strict }),
    ),
  }),

  readOptions(options) {
    const tools = objectsIn(options.tools);
    return {
      tools,
      forcesTool: FORCING.has(fieldAt(options, 'tool_choice', 'type')),
      chosenTools: [fieldAt(options, 'tool_choice', 'name')],
      thinking: readThinking(options.thinking),
      outputSchema: fieldAt(options, 'output_config', 'format', 'schema'),
      maxOutputTokens: options.max_tokens,
      marksOnTools: tools.flatMap((tool) => ttlsOf(tool.cache_control)),
      markAtEnd: ttlOf(options.cache_control),
    };
  },

  unbindThinking(body) {
    const thinking = unbound(body.thinking);
    return thinking && { thinking };
  },

  headersFor: (body) =>
    defined({
      // The header overrules the SDK's own `betas`.
      'anthropic-beta':
        fieldAt(body, 'thinking', 'block_binding') == null ? undefined : withBindingBeta(body.betas).join(),
      'anthropic-version':
        (body.temperature ?? body.top_p ?? body.top_k) == null ? undefined : LAST_VERSION_WITH_SAMPLING,
    }) as Record<string, string> | undefined,
};

import type { JsonObject } from '../../../schemas/json.js';
import { bindableType, readThinking, unbound, withBindingBeta } from './claude-thinking.js';
import { defined, fieldAt, fieldOf, ttlOf } from './content.js';
import type { BodyFormat } from './format.js';

const FORCING = new Set<unknown>(['required', 'tool']);

/** Anthropic's package adds the beta header by itself. */
function unbindAtAnthropic(options: unknown): JsonObject | undefined {
  const given = fieldAt(options, 'anthropic', 'thinking');
  const type = bindableType(given);
  const blockBinding = {
    prefixMismatchBehavior: fieldAt(given, 'blockBinding', 'prefixMismatchBehavior') ?? 'drop_block',
  };
  return type === undefined ? undefined : { providerOptions: { anthropic: { thinking: { type, blockBinding } } } };
}

/** Bedrock's package has no option for it, so it goes in Claude's own words. */
function unbindAtBedrock(options: unknown): JsonObject | undefined {
  const name = fieldOf(options, 'amazonBedrock') == null ? 'bedrock' : 'amazonBedrock';
  const { type, display } = (fieldAt(options, name, 'reasoningConfig') ?? {}) as JsonObject;
  const thinking = unbound(fieldAt(options, name, 'additionalModelRequestFields', 'thinking') ?? { type });
  if (!thinking) return undefined;
  const anthropicBeta = withBindingBeta(fieldAt(options, name, 'anthropicBeta'));
  // The package would write its own `thinking` over ours, so what it would say there moves into ours.
  const moved = type === 'adaptive';
  const additionalModelRequestFields = { thinking: moved ? defined({ ...thinking, display }) : thinking };
  const reasoningConfig = moved ? { type: undefined } : undefined;
  return { providerOptions: { [name]: defined({ additionalModelRequestFields, anthropicBeta, reasoningConfig }) } };
}

/** The arguments of `generateText`. The model, the tools and the output are objects that JSON cannot hold. */
export const aiSdkBody: BodyFormat = {
  promptAliases: ['instructions', 'prompt'],
  toolField: 'activeTools',
  toolOptions: ['toolChoice'],
  onlyNamesTools: true,
  lacksOutputSchema: true,

  write: ({ tools, settings }) => ({
    maxOutputTokens: settings.maxOutputTokens,
    temperature: settings.temperature,
    topP: settings.topP,
    stopSequences: settings.stop,
    activeTools: tools?.map(({ name }) => name),
  }),

  readOptions: ({ toolChoice, providerOptions, maxOutputTokens }) => ({
    forcesTool: FORCING.has(fieldOf(toolChoice, 'type') ?? toolChoice),
    chosenTools: [fieldOf(toolChoice, 'toolName')],
    thinking: readThinking(
      fieldAt(providerOptions, 'anthropic', 'thinking') ?? fieldAt(providerOptions, 'bedrock', 'reasoningConfig'),
    ),
    maxOutputTokens,
    markAtEnd: ttlOf(fieldAt(providerOptions, 'anthropic', 'cacheControl')),
  }),

  unbindThinking: ({ providerOptions }, host) =>
    (host === 'bedrock' ? unbindAtBedrock : unbindAtAnthropic)(providerOptions),
};

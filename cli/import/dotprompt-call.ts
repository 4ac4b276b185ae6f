// The call that Genkit's plugins make of a prompt's front matter.
import { picoschema } from 'dotprompt';
import type { Settings } from '../../schemas/call.js';
import type { Format } from '../../schemas/formats.js';
import type { JsonObject } from '../../schemas/json.js';
import { messageOf } from '../../src/problem.js';
import { quote } from '../../src/quote.js';
import type { Place } from '../failure.js';
import { Call, formatOf } from './call.js';
import type { FrontMatter } from './front-matter.js';
import type { PlaceOf, Report } from './report.js';

/** Google's plugins serve other models too, through other APIs. */
const PLUGINS: readonly [RegExp, Format][] = [
  [/^(?:googleai|vertexai)\/gem(?:ini|ma)/, 'gemini'],
  [/^(?:openai|xai|deepseek|ollama)\//, 'openai'],
  [/^anthropic\//, 'anthropic'],
];
const SETTINGS = new Map<string, keyof Settings>([
  ['temperature', 'temperature'],
  ['topP', 'topP'],
  ['maxOutputTokens', 'maxOutputTokens'],
  ['stopSequences', 'stop'],
]);
const CLIENT_KEYS = new Set(['apiKey', 'apiVersion', 'apiClient', 'baseUrl', 'customHeaders', 'location', 'timeout']);
const OPENAI_NAMES = new Map([
  ['frequencyPenalty', 'frequency_penalty'],
  ['presencePenalty', 'presence_penalty'],
  ['logProbs', 'logprobs'],
  ['topLogProbs', 'top_logprobs'],
]);
const GEMINI_TOOLS = new Set(['codeExecution', 'googleSearch', 'google_search', 'fileSearch', 'urlContext']);

export async function dotpromptCall(front: FrontMatter, placeOf: PlaceOf, report: Report): Promise<Call> {
  const call = new Call();
  const { version, ...config } = front.config ?? {};
  if (front.model) setModel(call, front.model, placeOf('model'), report);
  if (version != null) call.set('model', version, placeOf('config', 'version'));
  for (const [key, value] of Object.entries(config)) {
    if (value !== null) setConfig(call, key, value, placeOf('config', key), report);
  }
  const tools = front.toolDefs?.map(({ name, description, inputSchema }) => ({
    name,
    description,
    parameters: inputSchema,
  }));
  call.set('tools', tools, placeOf('toolDefs'));
  const named = front.tools?.filter((name) => !tools?.some((tool) => tool.name === name)) ?? [];
  if (named.length > 0) {
    const advice = 'Code defines them, so add them to the prompt as tools, or send them with each request.';
    report.leaveOut(placeOf('tools'), `the tools ${named.join(', ')}`, advice);
  }
  await setOutput(call, front.output ?? {}, placeOf, report);
  return call;
}

function setModel(call: Call, model: string, place: Place, report: Report): void {
  const id = model.slice(model.indexOf('/') + 1);
  const format = id === model ? formatOf(id) : PLUGINS.find(([pattern]) => pattern.test(model))?.[1];
  call.set('model', id, place);
  call.set('format', format, place);
  if (format) return;
  if (id === model)
    return report.differs(place, `${quote(model)} names no plugin, so its calls get the openai format.`);
  report.refuse(
    place,
    `promptc knows no chat API for ${quote(model)}. Remove the line, and add model and format after the import.`,
  );
}

function setConfig(call: Call, key: string, value: unknown, place: Place, report: Report): void {
  const setting = SETTINGS.get(key);
  if (setting) return call.setting(setting, value, place);
  if (CLIENT_KEYS.has(key)) return report.leaveOut(place, `config.${key}`, 'Set it on the client that sends the call.');
  const { format } = call;
  if (format === 'gemini') return call.options(format, geminiOptions(key, value), place);
  if (format === 'openai' && key !== 'topK' && key !== 'visualDetailLevel') {
    return call.options(format, { [OPENAI_NAMES.get(key) ?? key]: value }, place);
  }
  if (format === 'anthropic' && key === 'thinking') {
    return report.refuse(
      place,
      "Genkit's thinking is not Anthropic's. Remove it, and add providerOptions after the import.",
    );
  }
  if (format === 'anthropic') return call.options(format, { [key === 'topK' ? 'top_k' : key]: value }, place);
  report.leaveOut(place, `config.${key}`, 'If your model takes it, add it to providerOptions.');
}

function geminiOptions(key: string, value: unknown): JsonObject {
  if (key === 'googleSearchRetrieval') return geminiOptions('googleSearch', value);
  if (GEMINI_TOOLS.has(key)) return value ? { tools: [{ [key]: value === true ? {} : value }] } : {};
  if (key === 'functionCallingConfig' || key === 'retrievalConfig') return { toolConfig: { [key]: value } };
  const isOnTop = ['safetySettings', 'toolConfig', 'tools', 'serviceTier'].includes(key);
  return isOnTop ? { [key]: value } : { generationConfig: { [key]: value } };
}

async function setOutput(
  call: Call,
  output: NonNullable<FrontMatter['output']>,
  placeOf: PlaceOf,
  report: Report,
): Promise<void> {
  const { schema, format, ...others } = output;
  const [schemaPlace, formatPlace] = [placeOf('output', 'schema'), placeOf('output', 'format')];
  for (const key of Object.keys(others)) report.leaveOut(placeOf('output', key), `output.${key}`);
  if (format === 'text')
    return schema ? report.leaveOut(schemaPlace, 'output.schema, since the format is text') : undefined;
  if (format && format !== 'json') {
    return report.refuse(
      formatPlace,
      `promptc has no output format ${quote(format)}. Use json with a schema, or ask for it in the text.`,
    );
  }
  if (format && !schema && !call.jsonMode(formatPlace)) {
    report.refuse(formatPlace, 'This model gives JSON only with a schema. Add output.schema.');
  }
  const schemaResolver = (name: string): never => {
    throw new Error(`${quote(name)} is no type, and a schema of that name is only in your code`);
  };
  try {
    call.set('outputSchema', (await picoschema(schema, { schemaResolver })) ?? undefined, schemaPlace);
  } catch (error) {
    report.refuse(schemaPlace, `${messageOf(error)}. Write the schema here, as Picoschema or JSON Schema.`);
  }
}

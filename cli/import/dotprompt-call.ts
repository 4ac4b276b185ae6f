// The call that Genkit's plugins make of a prompt's front matter.
import { picoschema } from 'dotprompt';
import type { Format } from '../../schemas/formats.js';
import { messageOf } from '../../src/problem.js';
import { quote } from '../../src/quote.js';
import type { Place } from '../failure.js';
import { Call, formatOf } from './call.js';
import { setConfig } from './dotprompt-config.js';
import type { FrontMatter } from './front-matter.js';
import type { PlaceOf, Report } from './report.js';

/** Google's plugins serve other models too, through other APIs. */
const PLUGINS: readonly [RegExp, Format][] = [
  [/^(?:googleai|vertexai)\/gem(?:ini|ma)/, 'gemini'],
  [/^(?:openai|xai|deepseek|ollama)\//, 'openai'],
  [/^anthropic\//, 'anthropic'],
];

export async function dotpromptCall(front: FrontMatter, placeOf: PlaceOf, report: Report): Promise<Call> {
  const call = new Call(report);
  const { version, ...config } = front.config ?? {};
  const plugin = front.model?.split('/')[0];
  if (front.model) setModel(call, front.model, placeOf('model'), report);
  if (version != null) call.set('model', version, placeOf('config', 'version'));
  for (const [key, value] of Object.entries(config)) {
    if (value !== null) setConfig(call, plugin, key, value, placeOf('config', key), report);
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

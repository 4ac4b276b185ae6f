// Langfuse gives `config` no meaning. By custom it holds the parameters of OpenAI's call, or of the model's own.
import type { Format } from '../../schemas/formats.js';
import { isJsonObject, type JsonObject } from '../../schemas/json.js';
import { quote } from '../../src/quote.js';
import type { Place } from '../failure.js';
import { Call, formatOf, settingOf } from './call.js';
import type { PlaceOf, Report } from './report.js';

const OPTIONS: Partial<Record<Format, RegExp>> = {
  openai:
    /^(?:(?:frequency|presence)_penalty|seed|n|logit_bias|(?:top_)?logprobs|parallel_tool_calls|reasoning_effort|verbosity|service_tier)$/,
  anthropic: /^(?:top_k|thinking|output_config)$/,
};

export function langfuseCall(config: unknown, placeOf: PlaceOf, report: Report): Call {
  const call = new Call(report);
  if (config != null && !isJsonObject(config)) report.leaveOut(placeOf(), 'config, which is no object');
  const { model, ...others } = isJsonObject(config) ? config : {};
  if (model != null) call.set('model', model, placeOf('model'));
  if (typeof model === 'string') call.set('format', formatOf(model), placeOf('model'));
  const format = call.format ?? 'openai';
  for (const [key, value] of Object.entries(others)) {
    if (value === null) continue;
    const place = placeOf(key);
    const setting = settingOf(key);
    // Other servers of OpenAI's format may ignore the max_completion_tokens that the setting would become.
    if (key === 'max_tokens' && model != null && !call.format) call.options(format, { max_tokens: value }, place);
    else if (setting) call.setting(setting, value, place);
    else if (key === 'tools') call.set('tools', Array.isArray(value) ? toolsOf(value, placeOf, report) : value, place);
    else if (key === 'response_format') setOutput(call, value, place, report);
    else if (key === 'tool_choice') setToolChoice(call, value, place, report);
    else if (OPTIONS[format]?.test(key)) call.options(format, { [key]: value }, place);
    else report.leaveOut(place, `config.${key}`, 'If your model takes it, add it to providerOptions.');
  }
  return call;
}

function setToolChoice(call: Call, choice: unknown, place: Place, report: Report): void {
  const { format = 'openai' } = call;
  const { type, name }: JsonObject = isJsonObject(choice) ? choice : {};
  if (format === 'openai') {
    // The Responses API has the name one level up.
    call.options(format, { tool_choice: type === 'function' && name ? { type, function: { name } } : choice }, place);
  } else if (format === 'anthropic' && type && type !== 'function') {
    call.options(format, { tool_choice: choice }, place);
  } else if (choice !== 'auto') {
    report.refuse(
      place,
      `This is no tool_choice of the ${format} format. Remove it, and add providerOptions after the import.`,
    );
  }
}

/** In the shape of either of OpenAI's APIs, or of Anthropic's. */
function toolsOf(tools: unknown[], placeOf: PlaceOf, report: Report): JsonObject[] {
  return tools.flatMap((tool, index) => {
    const { type = 'function', function: nested, ...flat } = isJsonObject(tool) ? tool : { type: 'name' };
    const { input_schema: parameters, ...fields }: JsonObject = isJsonObject(nested) ? nested : flat;
    if (type === 'function') return [{ ...fields, parameters: fields.parameters ?? parameters }];
    const advice = 'Define it, or remove it and add it to providerOptions after the import.';
    return report.refuse(placeOf('tools', index), `This is not the definition of a function. ${advice}`) ?? [];
  });
}

function setOutput(call: Call, given: unknown, place: Place, report: Report): void {
  const { type, json_schema: named } = isJsonObject(given) ? given : { type: given, json_schema: undefined };
  if (type === 'text' || (type === 'json_object' && call.jsonMode(place))) return;
  const { schema, ...options } = isJsonObject(named) ? named : ({} as JsonObject);
  if (type !== 'json_schema' || !schema) {
    const shape = '{"type": "json_schema", "json_schema": {"schema": …}}';
    return report.refuse(
      place,
      `The response_format ${quote(JSON.stringify(given))} cannot be imported for this model. Write ${shape}.`,
    );
  }
  call.set('outputSchema', schema, place);
  // Left to itself, promptc would choose the schema's name, and whether it is strict.
  if ((call.format ?? 'openai') === 'openai') {
    call.options('openai', { response_format: { json_schema: { strict: false, ...options } } }, place);
  } else if (options.description) report.leaveOut(place, 'json_schema.description', 'Move it into the schema.');
}

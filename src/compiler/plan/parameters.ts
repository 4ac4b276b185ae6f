import type { Settings, Tool } from '../../../schemas/call.js';
import type { CompileRequest } from '../../../schemas/compile-request.js';
import type { Warning } from '../../../schemas/compile-result.js';
import type { Format } from '../../../schemas/formats.js';
import type { JsonObject } from '../../../schemas/json.js';
import { wellFormed } from '../../input/well-formed.js';
import { invalidField, Problem } from '../../problem.js';
import { quote } from '../../quote.js';
import type { BodyFormat, Options, Parameters } from '../formats/format.js';
import { FORMATS } from '../formats/formats.js';
import type { Part } from '../formats/message.js';
import type { Model } from '../models/model.js';
import { hasPart, type History } from './history.js';
import type { PhaseChoice } from './phases.js';
import { checkToolChoice, toolsIn } from './tools.js';

const NO_OPTIONS: Options = {};
/** Bedrock refuses a history with tool calls or results in a call that has no tool. */
const STAND_IN_TOOL: Tool = { name: 'no_tools', description: 'No tool can be used now. Never call this one.' };

/** What a call with a `model` holds beside its messages. */
export interface PlannedParameters extends Parameters {
  /** The format's `providerOptions`, as they go into the body. */
  readonly providerOptions: JsonObject | undefined;
  readonly options: Options;
  readonly warnings: readonly Warning[];
}

export function planParameters(
  request: CompileRequest,
  name: Format,
  model: Model,
  phases: PhaseChoice,
  history: History,
): PlannedParameters {
  const { body } = FORMATS[name];
  let providerOptions = providerOptionsOf(request, name);
  const options = providerOptions ? body.readOptions(providerOptions) : NO_OPTIONS;

  let tools = request.tools ? toolsIn(request.tools, phases.applied) : undefined;
  // Where tools are only named, a request without `tools` leaves them to the caller.
  const isToolless = !options.tools?.length && (tools ? tools.length === 0 : !body.onlyNamesTools);
  const needsStandIn = isToolless && model.host === 'bedrock' && hasPart(history.messages, isToolPart);
  if (needsStandIn || (isToolless && tools)) {
    const entries = Object.entries(providerOptions ?? {});
    providerOptions = Object.fromEntries(entries.filter(([field]) => !body.toolOptions.includes(field)));
  } else if (request.tools && tools) {
    checkToolChoice(request.tools, tools, options, name);
  }
  if (needsStandIn) tools = [standInTool(body)];

  const { settings, warnings } = settingsOf(request, name, model);
  if (body.needsReplyLimit) {
    // Thinking counts as part of the reply, and a limit below its budget is refused.
    const budget = options.thinking?.budget;
    settings.maxOutputTokens ??= model.replyTokens + (typeof budget === 'number' ? budget : 0);
  }
  return {
    model: request.model as string,
    tools,
    outputSchema: wellFormed(request.outputSchema ?? undefined),
    settings,
    providerOptions,
    options,
    warnings,
  };
}

function isToolPart({ type }: Part): boolean {
  return type === 'toolCall' || type === 'toolResult';
}

function standInTool({ onlyNamesTools }: BodyFormat): Tool {
  if (!onlyNamesTools) return STAND_IN_TOOL;
  const detail =
    "Without a tool, the AI SDK's Bedrock package would take every tool call and result out of the history. " +
    'Keep one tool enabled.';
  throw new Problem('unsupported_setting', detail, { field: ['tools'] });
}

function providerOptionsOf({ providerOptions }: CompileRequest, name: Format): JsonObject | undefined {
  const given = providerOptions?.[name];
  if (!given) return undefined;
  const { fields, body } = FORMATS[name];
  for (const field of [...Object.values(fields), ...(body.promptAliases ?? [])]) {
    if (given[field] === undefined) continue;
    throw invalidField(
      ['providerOptions', name, field],
      'this would replace what promptc wrote; use prompt, chat or messages',
    );
  }
  return wellFormed(given);
}

/** A request cannot take back a stored setting, so one that only this model refuses is left out. */
function settingsOf(request: CompileRequest, name: Format, model: Model): { settings: Settings; warnings: Warning[] } {
  const settings = { ...wellFormed(request.settings) };
  if (settings.stop?.length === 0) settings.stop = undefined;
  const lacked = FORMATS[name].body.lacksSettings?.find((setting) => settings[setting] !== undefined);
  if (lacked) {
    const detail = `The ${name} format has no setting like ${lacked}. Remove it, or use another format.`;
    throw new Problem('unsupported_setting', detail, { field: ['settings', lacked] });
  }
  const warnings: Warning[] = [];
  for (const setting of model.refusedSettings) {
    if (settings[setting] === undefined) continue;
    settings[setting] = undefined;
    const message = `The model ${quote(model.id ?? '')} takes no ${setting}, so the call has none. Remove it from settings.`;
    warnings.push({ code: 'unsupported_setting', message });
  }
  return { settings, warnings };
}

// What the AI SDK hands a model for one step. It is the arguments of `generateText` in a stricter form.
import type { Settings, Tool } from '../../../schemas/call.js';
import type { CompileResult } from '../../../schemas/compile-result.js';
import type { AiSdkRequest } from '../../../schemas/formats.js';
import type { JsonObject } from '../../../schemas/json.js';
import { defined } from './content.js';

interface StepTool {
  readonly type: string;
  readonly name: string;
  readonly description?: string;
  readonly inputSchema?: JsonObject;
  readonly strict?: boolean;
}

export interface Step extends Omit<Settings, 'stop'> {
  readonly prompt: JsonObject[];
  readonly stopSequences?: string[];
  readonly tools?: readonly StepTool[];
  readonly toolChoice?: { readonly type: string; readonly toolName?: string };
  readonly responseFormat?: { readonly type: string; readonly schema?: JsonObject };
  readonly providerOptions?: JsonObject;
  readonly headers?: JsonObject;
  readonly abortSignal?: unknown;
}

interface Asked {
  readonly format: 'ai-sdk';
  readonly messages: JsonObject[];
  readonly outputSchema: JsonObject | undefined;
  readonly settings: Settings;
  readonly providerOptions: { readonly 'ai-sdk': JsonObject };
}

/** The fields of a compile request that a step decides. */
export function askedBy(step: Step): Asked {
  const { prompt, temperature, topP, maxOutputTokens, stopSequences, responseFormat, toolChoice, ...rest } = step;
  const { tools: _tools, headers: _headers, abortSignal: _signal, ...others } = rest;
  // The SDK writes `auto` where its caller said nothing, which must not overrule a stored choice.
  const options = { ...others, toolChoice: toolChoice?.type === 'auto' ? undefined : toolChoice };
  return {
    format: 'ai-sdk',
    messages: prompt,
    outputSchema: responseFormat?.schema,
    settings: { temperature, topP, maxOutputTokens, stop: stopSequences },
    providerOptions: { 'ai-sdk': options },
  };
}

export function toolsOf({ tools = [] }: Step): Tool[] {
  return tools
    .filter(({ type }) => type === 'function')
    .map(({ name, description, inputSchema, strict }) => ({ name, description, parameters: inputSchema, strict }));
}

/** The step with the compiled call in it. */
export function stepAfter(step: Step, { request, tools: compiled, outputSchema }: CompileResult): Step {
  const { system = [], messages, toolChoice = step.toolChoice, ...fields } = request as AiSdkRequest;
  const { activeTools: _names, allowSystemInMessages: _allowed, headers, ...options } = fields;
  const tools = compiled ? step.tools?.flatMap((tool) => asCompiled(tool, compiled)) : step.tools;
  const choice = (typeof toolChoice === 'string' ? { type: toolChoice } : toolChoice) as Step['toolChoice'];
  // The compile has left these out if the model refuses them.
  const { temperature: _temperature, topP: _topP, ...kept } = step;
  return {
    ...kept,
    ...options,
    prompt: [...system, ...messages.map(withParts)],
    tools: tools?.length ? tools : undefined,
    toolChoice: tools?.length ? choice : undefined,
    headers: { ...(headers as JsonObject | undefined), ...step.headers },
    ...(outputSchema && { responseFormat: { ...step.responseFormat, type: 'json', schema: outputSchema } }),
  };
}

/** The names of the tools that the SDK has code for, and the compiled step does not offer. */
export function withheldBy(compiled: Step, { tools = [] }: Step): Set<string> {
  const names = new Set(tools.map(({ name }) => name));
  for (const { name } of compiled.tools ?? []) names.delete(name);
  return names;
}

/** A provider's own tools are not promptc's to narrow. */
function asCompiled(tool: StepTool, compiled: readonly Tool[]): StepTool[] {
  if (tool.type !== 'function') return [tool];
  const found = compiled.find(({ name }) => name === tool.name);
  if (!found) return [];
  const { description, parameters, strict } = found;
  return [{ ...tool, ...defined({ description, inputSchema: parameters, strict }) }];
}

function withParts(message: JsonObject): JsonObject {
  const { role, content } = message;
  const isBare = role !== 'system' && typeof content === 'string';
  return isBare ? { ...message, content: [{ type: 'text', text: content }] } : message;
}

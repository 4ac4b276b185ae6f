// Where each of Genkit's plugins puts a key of `config`.
import type { JsonObject } from '../../schemas/json.js';
import type { Place } from '../failure.js';
import { settingOf, type Call } from './call.js';
import type { Report } from './report.js';

/** These choose the address or the headers, and are no part of the body. */
const CLIENT_KEYS = new Set([
  'apiKey',
  'apiVersion',
  'apiClient',
  'baseUrl',
  'betas',
  'customHeaders',
  'location',
  'payGo',
  'timeout',
]);
const REWRITTEN = new Set(['anthropic.thinking', 'gemini.vertexRetrieval']);
const OPENAI_NAMES = new Map([
  ['frequencyPenalty', 'frequency_penalty'],
  ['presencePenalty', 'presence_penalty'],
  ['logProbs', 'logprobs'],
  ['topLogProbs', 'top_logprobs'],
]);
const GEMINI_TOOLS = new Set(['codeExecution', 'googleSearch', 'google_search', 'fileSearch', 'urlContext']);
const GEMINI_TOP_LEVEL = new Set(['labels', 'safetySettings', 'serviceTier', 'toolConfig', 'tools']);

export function setConfig(
  call: Call,
  plugin: string | undefined,
  key: string,
  value: unknown,
  place: Place,
  report: Report,
): void {
  const { format } = call;
  const setting = settingOf(key);
  // These two ignore the max_completion_tokens that the setting would become.
  if (setting === 'maxOutputTokens' && (plugin === 'deepseek' || plugin === 'ollama')) {
    return call.options('openai', { max_tokens: value }, place);
  }
  if (setting) return call.setting(setting, value, place);
  if (CLIENT_KEYS.has(key)) return report.leaveOut(place, `config.${key}`, 'Set it on the client that sends the call.');
  if (REWRITTEN.has(`${format}.${key}`)) {
    return report.refuse(
      place,
      `Genkit rewrites ${key} for the provider. Remove it, and add providerOptions after the import.`,
    );
  }
  if (format === 'gemini') return call.options(format, geminiOptions(key, value), place);
  if (format === 'anthropic') return call.options(format, { [key === 'topK' ? 'top_k' : key]: value }, place);
  // Ollama's keys are those of its own API, which its OpenAI endpoint ignores.
  if (format === 'openai' && plugin !== 'ollama' && key !== 'topK' && key !== 'visualDetailLevel') {
    return call.options(format, { [OPENAI_NAMES.get(key) ?? key]: value }, place);
  }
  report.leaveOut(place, `config.${key}`, 'If your model takes it, add it to providerOptions.');
}

function geminiOptions(key: string, value: unknown): JsonObject {
  if (key === 'googleSearchRetrieval') return geminiOptions('googleSearch', value);
  if (GEMINI_TOOLS.has(key)) return value ? { tools: [{ [key]: value === true ? {} : value }] } : {};
  if (key === 'functionCallingConfig' || key === 'retrievalConfig') return { toolConfig: { [key]: value } };
  return GEMINI_TOP_LEVEL.has(key) ? { [key]: value } : { generationConfig: { [key]: value } };
}

import type { Schemas } from '../api/types';
import { omit, pick, type JsonObject } from '../json';

type Shared = keyof Schemas['Prompt'] & keyof Schemas['CompileRequest'];

/** The fields that a stored prompt and a request both take. The type holds this to the API. */
const SHARED: Record<Shared, true> = {
  prompt: true,
  syntax: true,
  defaults: true,
  onMissing: true,
  singleBraces: true,
  templateKeys: true,
  guidanceTools: true,
  partials: true,
  phases: true,
  workflow: true,
  maxTokens: true,
  chat: true,
  turn: true,
  format: true,
  model: true,
  cacheBreakpoint: true,
  tools: true,
  outputSchema: true,
  settings: true,
  providerOptions: true,
  cacheTtl: true,
  maxInputTokens: true,
};

export function isStorable(field: string): boolean {
  return Object.hasOwn(SHARED, field);
}

/** In a request, null means "not given". */
export function storableIn(request: JsonObject): JsonObject {
  return pick(request, (field) => isStorable(field) && request[field] !== null);
}

/** The request that compiles as the prompt would once it is stored, when it is a template even without values. */
export function asRequest(body: JsonObject): JsonObject {
  return { ...omit(body, ['name', 'description', 'tests']), state: {} };
}

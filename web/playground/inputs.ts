import type { Format, Schemas } from '../api/types';
import { parseObject, parseObjects } from '../json';
import { createStore } from '../state/store';

/** What is typed in the playground. The JSON fields are text, which may not parse yet. */
export interface Inputs {
  readonly chatAppId: string;
  /** Takes the place of `prompt` and `logic`, which are kept for the way back. */
  readonly promptRef?: Schemas['PromptRef'];
  readonly prompt: string;
  /** The other fields that a stored prompt could hold: phases, workflow, partials and so on. */
  readonly logic: string;
  readonly state: string;
  readonly messages: string;
  /** Any other fields of the request. */
  readonly other: string;
  readonly format: Format;
  readonly cacheBreakpoint: boolean;
  readonly maxTokens?: number;
  readonly reply: string;
}

export const JSON_INPUTS = {
  state: 'State',
  messages: 'Messages',
  logic: 'Phases and workflow',
  other: 'Other fields',
};
export type JsonInput = keyof typeof JSON_INPUTS;

/** Undefined until the example is made. It outlives a visit to another screen. */
export const playgroundInputs = createStore<Inputs | undefined>(undefined);

export function changeInputs(change: Partial<Inputs>): void {
  playgroundInputs.set({ ...(playgroundInputs.get() as Inputs), ...change });
}

export interface Reading {
  /** Undefined while there are faults. */
  readonly request?: Schemas['CompileRequest'];
  readonly faults: readonly (readonly [input: JsonInput, message: string])[];
}

export function readInputs(inputs: Inputs): Reading {
  const { chatAppId, promptRef, prompt, format, cacheBreakpoint, maxTokens } = inputs;
  const parsed = {
    state: parseObject(inputs.state),
    messages: parseObjects(inputs.messages),
    logic: parseObject(promptRef ? '' : inputs.logic),
    other: parseObject(inputs.other),
  };
  const faults = Object.entries(parsed).flatMap(([input, { fault }]) =>
    fault ? [[input as JsonInput, fault] as const] : [],
  );
  if (faults.length > 0) return { faults };
  const request = {
    ...(chatAppId && { chatAppId }),
    ...(promptRef ? { promptRef } : { prompt, ...parsed.logic.value }),
    state: parsed.state.value,
    messages: parsed.messages.value ?? [],
    format,
    ...(cacheBreakpoint && { cacheBreakpoint }),
    ...(maxTokens !== undefined && { maxTokens }),
    ...parsed.other.value,
  };
  return { request, faults };
}

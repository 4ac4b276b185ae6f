import type { Schemas } from '../api/types';
import { numberFaults, readDraft, type Draft, type Fault } from '../config/drafts';
import { FIELD_NAMES } from '../field-names';
import { omit, parseObject, parseObjects, pick, prettyFields, type JsonObject } from '../json';
import { asRequest, isStorable, storableIn } from '../prompt/fields';
import { keptStore } from '../state/kept';

/** What is typed in the playground. The JSON fields are text, which may not parse yet. */
export interface Inputs {
  readonly chatAppId: string;
  /** The prompt that is typed here, which stays while a stored one is tried. */
  readonly own: Draft;
  readonly promptRef?: Schemas['PromptRef'];
  /** With `promptRef`: its unsaved edit is tried, and not a stored version. */
  readonly editing?: boolean;
  /** The model and limits that a stored version is tried with, in place of its own. */
  readonly overrides?: JsonObject;
  readonly state: string;
  readonly messages: string;
  /** Any other fields of the request. */
  readonly other: string;
  readonly reply: string;
  /** It is no longer as it started. */
  readonly typed?: boolean;
}

export const JSON_INPUTS = { state: FIELD_NAMES.state, messages: FIELD_NAMES.messages, other: FIELD_NAMES.other };
export type JsonInput = keyof typeof JSON_INPUTS;

/** Null until the example is made. */
export const playgroundInputs = keptStore<Inputs | null>('playground', null, (inputs) => {
  if (!inputs?.typed) return undefined;
  const { own, state, messages, other, reply } = inputs;
  return { ...own.fields, ...own.texts, rest: own.rest, state, messages, other, reply };
});

export function changeInputs(change: Partial<Inputs>): void {
  playgroundInputs.set({ ...(playgroundInputs.get() as Inputs), ...change });
}

export function typeInputs(change: Partial<Inputs>): void {
  changeInputs({ ...change, typed: true });
}

export function choosePrompt(promptRef: Inputs['promptRef'], editing = false): void {
  const now = playgroundInputs.get();
  changeInputs({
    promptRef,
    editing,
    overrides: promptRef?.name === now?.promptRef?.name ? now?.overrides : undefined,
  });
}

/** After a save. What the prompt has taken from the other fields must not go on overruling it. */
export function tryStored(name: string): undefined {
  const { other } = playgroundInputs.get() as Inputs;
  const fields = parseObject(other).value ?? {};
  const taken = Object.keys(storableIn(fields));
  choosePrompt({ name });
  if (taken.length > 0) changeInputs({ other: prettyFields(omit(fields, taken)) });
}

/** Each is undefined while there are faults. */
export interface Reading {
  readonly request?: Schemas['CompileRequest'];
  /** Of a prompt that can be edited: all of the request that a stored prompt can hold. */
  readonly document?: JsonObject;
  /** What a caller would send with that, or with the stored version. */
  readonly input?: JsonObject;
  readonly faults: readonly Fault[];
}

/** `draft` is undefined for a stored version. */
export function readInputs(inputs: Inputs, draft: Draft | undefined): Reading {
  const { chatAppId, promptRef, overrides = {} } = inputs;
  const parsed = {
    state: parseObject(inputs.state),
    messages: parseObjects(inputs.messages),
    other: parseObject(inputs.other),
  };
  const { body, faults: inPrompt } = draft
    ? readDraft('prompt', draft)
    : { body: undefined, faults: numberFaults(overrides) };
  const inInput = Object.entries(parsed).flatMap(([field, { fault }]) => (fault ? [{ field, message: fault }] : []));
  const other = parsed.other.value ?? {};
  const storable = body ? storableIn(other) : {};
  // It would overrule a control unseen, and then be stored in the place of what that shows.
  const twice = Object.keys(storable)
    .filter((field) => body?.[field] !== undefined)
    .map((field) => ({
      field: 'other',
      message: `"${field}" is also set in the prompt. Change it there, and remove it here.`,
    }));
  const faults = [...inPrompt, ...inInput, ...twice];
  if (faults.length > 0) return { faults };

  const document = body && { ...body, ...storable };
  const input = pick({
    chatAppId: chatAppId || undefined,
    state: parsed.state.value,
    messages: parsed.messages.value,
    ...(document ? pick(other, (field) => !isStorable(field)) : { ...overrides, ...other }),
  });
  // With a history, even an empty one, the answer has the provider's request.
  const request = { ...(document ? asRequest(document) : { promptRef }), messages: [], ...input };
  return { request, input, document, faults };
}

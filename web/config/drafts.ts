import { bodyOf, ID_FIELDS, keyOf, type Address, type Kind, type Stored } from '../api/documents';
import { describeField } from '../field-names';
import {
  omit,
  parseObject,
  parseObjects,
  pick,
  pretty,
  prettyFields,
  same,
  type JsonObject,
  type Parsed,
} from '../json';
import { keptStore } from '../state/kept';

/** A document that is being edited. Each of its fields is in `fields`, `texts` or `rest`, so none can be lost. */
export interface Draft {
  /** The version that the edit began from; undefined for a new document. */
  readonly base?: Stored;
  /** The fields that the form has controls for. */
  readonly fields: JsonObject;
  /** Those that have a JSON editor of their own, as its text. */
  readonly texts: Readonly<Record<string, string>>;
  /** All others, as JSON text. */
  readonly rest: string;
  /** Settings that a control has put out of use, and brings back if it is switched back. They are not saved. */
  readonly aside?: JsonObject;
}

const FORM_FIELDS: Record<Kind, readonly string[]> = {
  site: ['features'],
  app: ['title', 'features'],
  tag: [
    'tagTitle',
    'description',
    'llmInstructionsMd',
    'shortTagEx',
    'usageMode',
    'disabled',
    'canBeGeneratedByLlm',
    'priority',
  ],
  prompt: [
    'description',
    'prompt',
    'chat',
    'syntax',
    'onMissing',
    'model',
    'format',
    'maxTokens',
    'maxInputTokens',
    'cacheBreakpoint',
  ],
};

const PROMPT_TEXTS: Record<string, (text: string) => Parsed<unknown>> = {
  tools: parseObjects,
  outputSchema: parseObject,
  tests: parseObjects,
};

export function draftOf(kind: Kind, base?: Stored | null, body = base ? bodyOf(base) : {}): Draft {
  const inForm = [...ID_FIELDS[kind], ...FORM_FIELDS[kind]];
  const inTexts = kind === 'prompt' ? Object.keys(PROMPT_TEXTS) : [];
  return {
    base: base ?? undefined,
    fields: pick(body, (key) => inForm.includes(key)),
    texts: Object.fromEntries(inTexts.map((key) => [key, body[key] === undefined ? '' : pretty(body[key])])),
    rest: prettyFields(omit(body, [...inForm, ...inTexts])),
  };
}

/** Changes the fields that are given, and no others. Undefined removes one. */
export function withFields(draft: Draft, fields: JsonObject): Draft {
  return { ...draft, fields: pick({ ...draft.fields, ...fields }) };
}

/** Something typed that cannot be sent yet. */
export interface Fault {
  /** `rest` for the other fields. */
  readonly field: string;
  readonly message: string;
}

export function describeFault(kind: Kind, { field, message }: Fault): string {
  return `${field === 'rest' && kind !== 'prompt' ? 'Other fields' : describeField([field])}: ${message}`;
}

/** A number's control gives a string for text that is no number. */
export function numberFaults(fields: JsonObject): Fault[] {
  return ['priority', 'maxTokens', 'maxInputTokens'].flatMap((field) => {
    const [value, word] = [fields[field], field === 'maxInputTokens' ? 'auto' : undefined];
    if (typeof value !== 'string' || value === word) return [];
    return [{ field, message: `"${value}" is not a number${word ? ` or "${word}"` : ''}.` }];
  });
}

/** The document that a draft would save, unless it has faults. */
export function readDraft(kind: Kind, { fields, texts, rest }: Draft): { body?: JsonObject; faults: Fault[] } {
  const faults = numberFaults(fields);
  const read = (field: string, { value, fault }: Parsed<unknown>): unknown => {
    if (fault) faults.push({ field, message: fault });
    return value;
  };
  const typed = Object.entries(texts).map(([field, text]) => [field, read(field, PROMPT_TEXTS[field]!(text))]);
  const given = pick({ ...fields, ...Object.fromEntries(typed) });
  const others = (read('rest', parseObject(rest)) ?? {}) as JsonObject;
  const twice = Object.keys(others).find((key) => Object.hasOwn(given, key));
  if (twice) faults.push({ field: 'rest', message: `"${twice}" is also set by its own control. Remove it here.` });
  if (faults.length > 0) return { faults };
  const body = { ...given, ...others };
  return { body: kind === 'prompt' && !body.chat ? { prompt: '', ...body } : body, faults };
}

/** The unsaved edits, by `keyOf`. A new document's id is empty. */
export const drafts = keptStore<Readonly<Record<string, Draft>>>('drafts', {}, (all) => {
  const typed = Object.entries(all).map(([key, { fields, texts, rest }]) => [key, { ...fields, ...texts, rest }]);
  return typed.length > 0 ? Object.fromEntries(typed) : undefined;
});

/** A draft that is back where it began is no edit. */
export function keepDraft(address: Address, draft: Draft | undefined): void {
  const others = omit(drafts.get(), [keyOf(address)]) as Record<string, Draft>;
  const isEdit = draft && !same(draft, draftOf(address.kind, draft.base));
  drafts.set(isEdit ? { ...others, [keyOf(address)]: draft } : others);
}

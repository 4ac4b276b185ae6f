import { bodyOf, ID_FIELDS, type Address, type Kind, type Stored } from '../api/documents';
import { parseObject, pick, prettyFields, same, type JsonObject } from '../json';
import { go, hrefOf } from '../state/route';
import { createStore } from '../state/store';

/** A document that is being edited. Each of its fields is either in `fields` or in `rest`, so none can be lost. */
export interface Draft {
  /** The version that the edit began from; undefined for a new document. */
  readonly base?: Stored;
  /** The fields that the form has controls for. */
  readonly fields: JsonObject;
  /** All others, as JSON text. */
  readonly rest: string;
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
  prompt: ['description', 'prompt', 'syntax', 'onMissing', 'maxTokens'],
};

export function draftOf(kind: Kind, base: Stored | undefined, body = base ? bodyOf(base) : {}): Draft {
  const inForm = (key: string): boolean => [...ID_FIELDS[kind], ...FORM_FIELDS[kind]].includes(key);
  return { base, fields: pick(body, inForm), rest: prettyFields(pick(body, (key) => !inForm(key))) };
}

/** The document that a draft would save, or what is wrong with its JSON. */
export function readDraft(kind: Kind, { fields, rest }: Draft): { body?: JsonObject; fault?: string } {
  const { value = {}, fault } = parseObject(rest);
  if (fault) return { fault };
  const given = pick(fields, (key) => fields[key] !== undefined);
  const twice = Object.keys(value).find((key) => key in given);
  if (twice) return { fault: `"${twice}" is also set in the form above. Remove it here.` };
  return { body: { ...(kind === 'prompt' && { prompt: '' }), ...value, ...given } };
}

/** The unsaved edits, which outlive a visit to another screen. A new document's id is empty. */
export const drafts = createStore<ReadonlyMap<string, Draft>>(new Map());

addEventListener('beforeunload', (event) => {
  if (drafts.get().size > 0) event.preventDefault();
});

export function draftKey({ kind, id }: Address): string {
  return `${kind} ${id}`;
}

/** A draft that is back where it began is no edit. */
export function keepDraft(address: Address, draft: Draft | undefined): void {
  const next = new Map(drafts.get());
  if (draft && !same(draft, draftOf(address.kind, draft.base))) next.set(draftKey(address), draft);
  else next.delete(draftKey(address));
  drafts.set(next);
}

export function startNewPrompt(prompt: string, logic: string): void {
  const { value } = parseObject(logic);
  const draft = value ? draftOf('prompt', undefined, { ...value, prompt }) : { fields: { prompt }, rest: logic };
  keepDraft({ kind: 'prompt', id: '' }, draft);
  go(hrefOf('prompt', '', 'new'));
}

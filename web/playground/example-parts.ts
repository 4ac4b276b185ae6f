// An example's phases, tools and so on lie behind other tabs. They belong to its prompt, and not to one typed over it.
import { draftOf, readDraft, type Draft } from '../config/drafts';
import { omit, same } from '../json';
import { announce } from '../ui/toast';
import { playgroundInputs, typeInputs, type Inputs } from './inputs';
import { EXAMPLES } from './starts';

const HIDDEN = ['phases', 'workflow', 'turn', 'tools', 'chat'] as const;

/** For an undo, which the editor makes of the text alone. */
let replaced: { before: Draft; after: Draft } | undefined;

/** The fields that are still just as an example has them. */
export function leftOfExamples(draft: Draft): string[] {
  const { body = {} } = readDraft('prompt', draft);
  const isAnExamples = (field: (typeof HIDDEN)[number]): boolean =>
    Object.values(EXAMPLES).some((example) => example[field] && same(example[field], body[field]));
  return HIDDEN.filter(isAnExamples);
}

export function withoutExamples(draft: Draft): Draft {
  const left = leftOfExamples(draft);
  return left.length > 0 ? draftOf('prompt', undefined, omit(readDraft('prompt', draft).body!, left)) : draft;
}

function textOf({ fields }: Draft): string {
  return (fields.prompt ?? '') as string;
}

/** Several lines of prose are gone in one step. A prompt that is adapted line by line keeps its parts. */
function isTypedOver(before: Draft, after: Draft): boolean {
  const prose = textOf(before).match(/^[^{\s].*/gm) ?? [];
  return prose.length > 1 && !prose.some((line) => textOf(after).includes(line));
}

export function typeOwn(next: Draft): void {
  const before = (playgroundInputs.get() as Inputs).own;
  const withText = (draft: Draft): Draft => ({ ...draft, fields: { ...draft.fields, prompt: next.fields.prompt } });
  let own = next;
  if (replaced && same(next, withText(replaced.after)) && textOf(next) === textOf(replaced.before)) {
    [own, replaced] = [replaced.before, undefined];
  } else if (isTypedOver(before, next) && leftOfExamples(next).length > 0) {
    own = withoutExamples(next);
    replaced = { before, after: own };
    announce("The example's other parts went with its prompt.");
  }
  typeInputs({ own });
}

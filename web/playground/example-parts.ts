// An example's phases, tools and so on lie behind other tabs. They belong to its prompt, and not to one typed over it.
import { withFields, type Draft } from '../config/drafts';
import { same } from '../json';
import { announce } from '../ui/toast';
import { playgroundInputs, typeInputs, type Inputs } from './inputs';
import { BLANK, EXAMPLES, OPENING } from './starts';

const HIDDEN = {
  chat: (to: Draft, from: Draft): Draft => withFields(to, { chat: from.fields.chat }),
  tools: (to: Draft, from: Draft): Draft => ({ ...to, texts: { ...to.texts, tools: from.texts.tools ?? '' } }),
  rest: (to: Draft, from: Draft): Draft => ({ ...to, rest: from.rest }),
};
type Hidden = keyof typeof HIDDEN;
const ALL = Object.keys(HIDDEN) as Hidden[];

function taking(parts: readonly Hidden[], from: Draft, to: Draft): Draft {
  return parts.reduce((draft, part) => HIDDEN[part](draft, from), to);
}

/** The parts that are still just as an example has them. */
export function leftOfExamples(draft: Draft): Hidden[] {
  const isAs = (other: Draft, part: Hidden): boolean => same(draft, HIDDEN[part](draft, other));
  return ALL.filter((part) => !isAs(BLANK.own, part) && Object.values(EXAMPLES).some((example) => isAs(example, part)));
}

function hasOpening({ fields }: Draft): boolean {
  return OPENING.some((line) => (fields.prompt as string | undefined)?.includes(line));
}

export function typeOwn(next: Draft): void {
  const { own } = playgroundInputs.get() as Inputs;
  const left = hasOpening(own) && !hasOpening(next) ? leftOfExamples(next) : [];
  if (left.length > 0) announce("The example's other parts went with its prompt.");
  // An undo brings them back.
  const isBare = !hasOpening(own) && same(next, taking(ALL, BLANK.own, next));
  const undone = Object.values(EXAMPLES).find(({ fields }) => isBare && fields.prompt === next.fields.prompt);
  typeInputs({ own: undone ? taking(ALL, undone, next) : taking(left, BLANK.own, next) });
}

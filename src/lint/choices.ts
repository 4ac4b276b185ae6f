import { COST, spend } from '../capacity/effort.js';

/**
 * What must hold for a piece of text to be in a result: a chain of answers to questions, such as "which phase replaces
 * the prompt?" or "is `vip` true?". Leaves that answer one question differently never meet.
 */
export class Choice {
  readonly #next = new Map<unknown, Map<unknown, Choice>>();

  constructor(
    readonly parent?: Choice,
    readonly question?: unknown,
    readonly answer?: unknown,
  ) {}

  and(question: unknown, answer: unknown): Choice {
    const answers = this.#next.get(question) ?? new Map<unknown, Choice>();
    const choice = answers.get(answer) ?? new Choice(this, question, answer);
    this.#next.set(question, answers.set(answer, choice));
    return choice;
  }
}

export function canMeet(first: Choice, second: Choice): boolean {
  for (let a = first; a.parent; a = a.parent) {
    spend(COST.step);
    for (let b = second; b.parent; b = b.parent) if (a.question === b.question && a.answer !== b.answer) return false;
  }
  return true;
}

/** The items that are left when each question gets the answer with the most weight behind it. */
export function heaviest<Item extends { readonly choice: Choice }>(
  items: readonly Item[],
  weigh: (item: Item) => number,
): Item[] {
  const own = new Map<Choice, number>();
  const children = new Map<Choice | undefined, Choice[]>();
  for (const item of items) {
    for (let choice: Choice | undefined = item.choice; choice && !own.has(choice); choice = choice.parent) {
      own.set(choice, 0);
      if (!children.get(choice.parent)?.push(choice)) children.set(choice.parent, [choice]);
    }
    own.set(item.choice, (own.get(item.choice) ?? 0) + weigh(item));
  }

  const best = new Map<Choice | undefined, Choice[]>();
  const total = (choice: Choice | undefined): number => {
    const byQuestion = new Map<unknown, [Choice, number]>();
    for (const child of children.get(choice) ?? []) {
      const weight = total(child);
      if (weight > (byQuestion.get(child.question)?.[1] ?? -1)) byQuestion.set(child.question, [child, weight]);
    }
    const winners = [...byQuestion.values()];
    best.set(
      choice,
      winners.map(([child]) => child),
    );
    return winners.reduce((sum, [, weight]) => sum + weight, (choice && own.get(choice)) ?? 0);
  };
  total(undefined);

  const taken = new Set(best.get(undefined));
  for (const choice of taken) for (const child of best.get(choice) ?? []) taken.add(child);
  return items.filter(({ choice }) => taken.has(choice));
}

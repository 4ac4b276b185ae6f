import type { HistoryTokens } from '../estimate/history.js';
import type { Message } from '../formats/message.js';
import { turnStarts } from '../plan/turns.js';

/** Where a history could start. */
export interface Cut {
  /** The first message that stays, apart from the system messages ahead of the first turn. */
  readonly at: number;
  /** What the messages that go would have counted. */
  readonly freed: number;
  readonly droppedMessages: number;
}

export const NO_CUT: Cut = { at: 0, freed: 0, droppedMessages: 0 };

/** The turns of a history, with what each of its messages counts. */
export class Turns {
  /** `NO_CUT`, and then one for each turn that has anything to drop ahead of it. */
  private readonly cuts: Cut[] = [NO_CUT];
  readonly #firstTurn: number;

  constructor(
    private readonly messages: readonly Message[],
    private readonly tokens: HistoryTokens,
  ) {
    const starts = turnStarts(messages);
    this.#firstTurn = starts[0] ?? 0;
    let [index, freed, droppedMessages] = [0, 0, 0];
    for (const at of starts) {
      for (; index < at; index++) {
        if (this.#alwaysStays(index)) continue;
        freed += tokens.counts[index] as number;
        droppedMessages++;
      }
      if (droppedMessages > 0) this.cuts.push({ at, freed, droppedMessages });
    }
  }

  /** It leaves the last turn alone. */
  get deepest(): Cut {
    return this.cuts.at(-1) as Cut;
  }

  /**
   * Leaves the history no more than `room`, at the first turn that reaches a multiple of `step`. The multiples count from
   * the start of the history, so the cut stays where it is while the history grows, until that is no longer enough.
   */
  steadyCut(room: number, step: number): Cut {
    const needed = this.#mostNeeded(room);
    const multiple = ({ freed }: Cut): number => Math.floor(freed / step);
    const { cuts } = this;
    return (
      cuts.find((cut, index) => cut.freed >= needed && multiple(cut) > multiple(cuts[index - 1] ?? cut)) ?? this.deepest
    );
  }

  /** Of a list that has an item for each message. */
  keptBy<Item>({ at }: Cut, items: readonly Item[]): Item[] {
    return items.filter((_item, index) => index >= at || this.#alwaysStays(index));
  }

  /** What had to be freed at any call so far. A history shrinks when a turn's reasoning lapses, and the cut must not go back. */
  #mostNeeded(room: number): number {
    const { counts, lapsed } = this.tokens;
    let [most, size, reasoning, turn] = [0, 0, 0, 0];
    this.messages.forEach(({ role }, index) => {
      if (this.cuts[turn + 1]?.at === index) [turn, reasoning] = [turn + 1, 0];
      size += counts[index] as number;
      reasoning += lapsed.get(index) ?? 0;
      if (role !== 'assistant')
        most = Math.max(most, Math.min(size + reasoning - room, (this.cuts[turn] as Cut).freed));
    });
    return Math.max(most, size - room);
  }

  #alwaysStays(index: number): boolean {
    return index < this.#firstTurn && this.messages[index]?.role === 'system';
  }
}

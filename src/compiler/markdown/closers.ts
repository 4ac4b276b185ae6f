import { COST, spend } from '../../capacity/effort.js';
import type { Bracket, Mark } from './mark.js';

/** Marks that await a closer, by what would close them. */
type Waiting<Key, Waiter extends Mark = Mark> = Map<Key, Waiter[]>;

/** Gives each mark its `closer` as that arrives. */
export class Closers {
  readonly #brackets: Waiting<string, Bracket> = new Map();
  readonly #ticks: Waiting<number> = new Map();
  /** Fences by their run, and comments by their end. */
  readonly #others: Waiting<string> = new Map();

  add(mark: Mark, index: number): void {
    if (mark.kind === 'open') {
      const name = mark.name.toLowerCase();
      const earlier = this.#brackets.get(name)?.at(-1);
      if (earlier) earlier.reopened = true;
      wait(this.#brackets, name, mark);
    } else if (mark.kind === 'close') {
      close(this.#brackets, mark.name.toLowerCase(), index);
    } else if (mark.kind === 'ticks') {
      close(this.#ticks, mark.end - mark.start, index);
      wait(this.#ticks, mark.end - mark.start, mark);
    } else if (mark.kind === 'comment') {
      wait(this.#others, '-->', mark);
    } else if (mark.kind === 'commentEnd') {
      close(this.#others, '-->', index);
    } else if (mark.kind === 'block') {
      giveUp(this.#ticks);
    } else if (mark.kind === 'fence') {
      giveUp(this.#ticks);
      for (const run of mark.info === '' ? this.#others.keys() : []) {
        spend(COST.step);
        if (mark.run.startsWith(run)) close(this.#others, run, index);
      }
      wait(this.#others, mark.run, mark);
    }
  }

  end(): void {
    giveUp(this.#brackets);
    giveUp(this.#ticks);
    giveUp(this.#others);
  }
}

function wait<Key, Waiter extends Mark>(waiting: Waiting<Key, Waiter>, key: Key, mark: Waiter): void {
  mark.awaitsCloser = true;
  if (!waiting.get(key)?.push(mark)) waiting.set(key, [mark]);
}

function close<Key>(waiting: Waiting<Key>, key: Key, closer: number | undefined): void {
  for (const mark of waiting.get(key) ?? []) [mark.closer, mark.awaitsCloser] = [closer, false];
  waiting.delete(key);
}

function giveUp<Key>(waiting: Waiting<Key>): void {
  for (const key of waiting.keys()) close(waiting, key, undefined);
}

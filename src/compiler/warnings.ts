import type { Warning } from '../../schemas/compile-result.js';

const MOST_PER_CODE = 25;

/** Collects the warnings of one step, each once, and not so many that a loop could make the answer huge. */
export class Warnings {
  readonly list: Warning[] = [];
  #messages: Map<Warning['code'], Set<string>> | undefined;

  add(code: Warning['code'], message: string): void {
    this.#messages ??= new Map();
    const seen = this.#messages.get(code) ?? new Set<string>();
    if (seen.size === MOST_PER_CODE || seen.has(message)) return;
    this.#messages.set(code, seen.add(message));
    this.list.push({ code, message });
  }

  addAll(warnings: readonly Warning[]): void {
    for (const { code, message } of warnings) this.add(code, message);
  }
}

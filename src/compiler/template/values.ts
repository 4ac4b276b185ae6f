import { COST, spend } from '../../capacity/effort.js';
import { isRounded } from '../../input/check-json.js';

/** A named instruction, as templates see it. Its fields are private, so no dotted name can reach into it. */
export class Slot {
  readonly #name: string;
  readonly #text: string;
  #rendered = false;

  constructor(name: string, text: string) {
    this.#name = name;
    this.#text = text;
  }

  get name(): string {
    return this.#name;
  }

  get text(): string {
    return this.#text;
  }

  get rendered(): boolean {
    return this.#rendered;
  }

  /** Gives the text to be printed, alone or inside a list. */
  toJSON(): string {
    this.#rendered = true;
    return this.#text;
  }
}

/** Text from the state that is more than a value: a template, or an instruction with a place for the system message. */
export class StateText {
  readonly #key: string;
  readonly #text: string;
  readonly #isTemplate: boolean;

  constructor(key: string, text: string, isTemplate: boolean) {
    this.#key = key;
    this.#text = text;
    this.#isTemplate = isTemplate;
  }

  get isTemplate(): boolean {
    return this.#isTemplate;
  }

  get key(): string {
    return this.#key;
  }

  get text(): string {
    return this.#text;
  }

  toJSON(): string {
    return this.#text;
  }
}

export function isText(value: unknown): value is Slot | StateText {
  return value instanceof Slot || value instanceof StateText;
}

/** Agent platforms keep flags as strings, so "0" and "false" are false too. */
export function isTruthy(value: unknown): boolean {
  if (typeof value === 'string')
    return value !== '' && value !== '0' && !(value.length === 5 && value.toLowerCase() === 'false');
  if (Array.isArray(value)) return value.length > 0;
  return isText(value) ? isTruthy(value.text) : Boolean(value);
}

export function hasOwn(holder: unknown, key: string): holder is Record<string, unknown> {
  return typeof holder === 'object' && holder !== null && Object.hasOwn(holder, key);
}

/** Follows own properties only. Undefined means missing. */
export function descend(root: unknown, path: readonly string[], from = 0): unknown {
  let value = root;
  for (let at = from; at < path.length; at++) {
    const key = path[at] as string;
    if (!hasOwn(value, key)) return undefined;
    value = value[key];
  }
  return value;
}

export interface Values {
  readonly state?: unknown;
  readonly defaults?: unknown;
}

/** From the state, else from the defaults, which also stand in for a null. */
export function readValue({ state, defaults }: Values, path: readonly string[]): unknown {
  const value = descend(state, path);
  return value ?? (value === null ? (descend(defaults, path) ?? null) : descend(defaults, path));
}

/** From 10^21 on, a number prints with an exponent and so no longer claims to be exact. */
export function holdsRoundedInteger(value: unknown): boolean {
  spend(COST.step);
  if (typeof value === 'number') return isRounded(value) && Math.abs(value) < 1e21;
  return typeof value === 'object' && value !== null && Object.values(value).some(holdsRoundedInteger);
}

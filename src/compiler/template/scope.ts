import { isJsonObject } from '../../../schemas/json.js';
import { COST, spend } from '../../capacity/effort.js';
import { takesSystemMessage } from './active-instruction.js';
import { SYSTEM_MESSAGE, type Name } from './names.js';
import { descend, hasOwn, readValue, StateText, type Slot, type Values } from './values.js';

/** The value of a section that is being rendered, and those around it. */
export interface Frame {
  readonly value: unknown;
  readonly parent: Frame | undefined;
  /** What `defaults` holds in the place of this value. A loop's items have none. */
  readonly defaults?: unknown;
  readonly loop?: { '@index': number; '@key': string | number; '@first': boolean; '@last': boolean };
  /** For an item of `{{#each}}`: the array or object that holds all of them. */
  readonly items?: object;
}

export interface Slots {
  /** A slot that is declared but not attached is here too, and empty. */
  readonly byName: Record<string, Slot>;
  readonly list: readonly { name: string; text: Slot }[];
}

/** What the service knows beside the state. Reading messages takes time, so those are asked for only when needed. */
export interface ServiceNames {
  readonly slots: Slots | undefined;
  readonly locale: string | undefined;
  userMessage(): string | undefined;
  guidance(): string | undefined;
}

/** The names that `ServiceNames` may answer for, ahead of the state. */
export const SERVICE_NAMES: ReadonlySet<string> = new Set(['slot', 'instructions', 'locale', 'user_message']);

/** Resolves names: sections from the inside out, then the service's names, then the state and its defaults. */
export class Scope {
  #fieldsByItems: Map<object, Set<string>> | undefined;

  constructor(
    private readonly values: Values,
    private readonly service: ServiceNames,
    private readonly templateKeys: ReadonlySet<string>,
  ) {}

  isTemplateKey(name: Name): boolean {
    return this.templateKeys.has(name.text);
  }

  /** Undefined means missing. */
  lookUp(name: Name, innermost: Frame | undefined): unknown {
    const { path } = name;
    const head = path[0];
    if (head === undefined) return innermost?.value;
    const frame = this.#frameFor(head, innermost);
    if (!frame) return this.#atRoot(name, head);
    if (head[0] === '@') return descend(frame.loop, path);
    const rest = head === 'this' && !holdsName(frame, head) ? path.slice(1) : path;
    return frame.defaults
      ? readValue({ state: frame.value, defaults: frame.defaults }, rest)
      : descend(frame.value, rest);
  }

  /** What to do about a name that `lookUp` found missing, where the cause is not the plain one. */
  adviceOn({ text, path }: Name, innermost: Frame | undefined): string | undefined {
    const [head] = path;
    if (head === undefined) return 'Only {{#name}} and {{#each name}} give it one.';
    const frame = this.#frameFor(head, innermost);
    if (frame?.items && head !== 'this' && head[0] !== '@' && !holdsName(frame, head)) {
      return 'Other items of the loop have it, but not this one. Test it with {{#if}}, or set onMissing.';
    }
    const isFlat = [frame?.value, this.values.state, this.values.defaults].some((holder) => hasOwn(holder, text));
    return isFlat && path.length > 1
      ? 'A dot leads into an object, so nest the key of that name: {"a": {"b": …}}.'
      : undefined;
  }

  /** The frame of a section on `name`, in which {{b}} finds the same default as {{name.b}} does outside. */
  enter(name: Name, value: unknown, parent: Frame | undefined): Frame {
    const defaults = this.values.defaults && isJsonObject(value) ? this.#defaultsOf(name, parent) : undefined;
    return { value, parent, defaults };
  }

  #defaultsOf({ path }: Name, innermost: Frame | undefined): unknown {
    const head = path[0];
    if (head === undefined) return innermost?.defaults;
    const frame = this.#frameFor(head, innermost);
    if (frame) return descend(frame.defaults, path, head === 'this' && !holdsName(frame, head) ? 1 : 0);
    if (this.#serviceValue(head) !== undefined) return undefined;
    return descend(this.values.defaults, path, head === 'this' && !hasOwn(this.values.state, head) ? 1 : 0);
  }

  /** The innermost frame that answers for a name with this first part. */
  #frameFor(head: string, innermost: Frame | undefined): Frame | undefined {
    let frame = innermost;
    while (frame && !this.#answers(frame, head)) frame = frame.parent;
    return frame;
  }

  /** An item answers for the fields of the other items too, or a gap in it would be filled from outside the loop. */
  #answers(frame: Frame, head: string): boolean {
    if (head[0] === '@') return frame.loop !== undefined;
    return (
      head === 'this' || holdsName(frame, head) || (frame.items !== undefined && this.#fieldsOf(frame.items).has(head))
    );
  }

  #fieldsOf(items: object): Set<string> {
    let fields = this.#fieldsByItems?.get(items);
    if (fields) return fields;
    fields = new Set();
    for (const item of Object.values(items)) {
      const keys = isJsonObject(item) ? Object.keys(item) : [];
      spend((1 + keys.length) * COST.step);
      for (const key of keys) fields.add(key);
    }
    (this.#fieldsByItems ??= new Map()).set(items, fields);
    return fields;
  }

  #atRoot({ text, path }: Name, head: string): unknown {
    const own = this.#serviceValue(head);
    if (own !== undefined) {
      // A slot's name may have dots in it.
      return head === 'slot' && path.length > 2 ? descend(own, [text.slice('slot.'.length)]) : descend(own, path, 1);
    }
    if (head === 'this' && path.length > 1 && !hasOwn(this.values.state, head)) {
      return this.#atRoot({ text: text.slice('this.'.length), path: path.slice(1) }, '');
    }
    const value = readValue(this.values, path);
    if (typeof value !== 'string') return value;
    const isTemplate = this.templateKeys.has(text);
    return isTemplate || takesSystemMessage(text, value) ? new StateText(text, value, isTemplate) : value;
  }

  #serviceValue(name: string): unknown {
    switch (name) {
      case 'slot':
        return this.service.slots?.byName;
      case 'instructions':
        return this.service.slots?.list;
      case 'locale':
        return this.service.locale;
      case 'user_message':
        return this.service.userMessage();
      case SYSTEM_MESSAGE: {
        const { state } = this.values;
        return (
          this.service.guidance() ??
          descend(state, ['_system_message']) ??
          readValue(this.values, [SYSTEM_MESSAGE]) ??
          readValue(this.values, ['_system_message']) ??
          ''
        );
      }
      default:
        return undefined;
    }
  }
}

function holdsName({ value, defaults }: Frame, head: string): boolean {
  return hasOwn(value, head) || hasOwn(defaults, head);
}

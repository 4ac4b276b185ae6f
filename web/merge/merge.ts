// A three-way merge of documents: objects by field, lists by item, and texts by line.
import type { Kind } from '../api/documents';
import { mergeAssistance, type Assistance } from '../config/assistance';
import type { FieldPath } from '../field-names';
import { isObject, parseExactly, type JsonObject } from '../json';
import { mergeSequence, type Sides } from './sequences';

export type Side = 'mine' | 'theirs' | 'both';

/** Something that both sides changed, each in its own way. */
export interface Clash extends Sides<unknown> {
  readonly path: FieldPath;
  /** In a text, where the values are arrays of lines: the first one's number in the base. */
  readonly line?: number;
}

/** Here a missing value means an empty one, so removing the last item says nothing about the other side's items. */
const COLLECTION =
  /^(?:features(?:\.tags(?:\.tags(?:Disabled|Prohibited))?)?|defaults|partials|settings|providerOptions|phases|chat|tools|guidanceTools|tests)$/;

function identical(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

function each<From, To>({ base, mine, theirs }: Sides<From>, convert: (value: From) => To): Sides<To> {
  return { base: convert(base), mine: convert(mine), theirs: convert(theirs) };
}

function isEmpty(value: unknown): boolean {
  return Object.keys(value ?? {}).length === 0;
}

/** Phases, nodes, tools and tests have names, tags have ids, and a string is its own name. */
function nameOf(item: unknown): unknown {
  return isObject(item) ? (item.name ?? (item.tag && `${item.scope as string}/${item.tag as string}`)) : item;
}

/** Undefined unless each item has a name of its own. */
function byName(items: unknown[]): Map<string, unknown> | undefined {
  const named = new Map(items.map((item) => [nameOf(item) as string, item]));
  return named.size === items.length && [...named.keys()].every((name) => typeof name === 'string') ? named : undefined;
}

class Merger {
  readonly clashes: Clash[] = [];

  constructor(
    private readonly kind: Kind,
    private readonly picks: readonly (Side | undefined)[],
  ) {}

  value(sides: Sides<unknown>, path: FieldPath): unknown {
    const { base, mine, theirs } = sides;
    if (identical(mine, base)) return theirs;
    if (identical(theirs, base) || identical(mine, theirs)) return mine;
    if (path.join('.') === 'features.agentInstructionAssistance')
      return this.#assistance(sides as Sides<Assistance | undefined>, path);
    if ([base, mine, theirs].every((side) => typeof side === 'string'))
      return this.#lines(sides as Sides<string>, path);

    const filled = this.#withEmpties(sides, path.join('.'));
    const all = Object.values(filled);
    let merged: object;
    if (all.every(isObject)) merged = this.#fields(filled as Sides<JsonObject>, path);
    else if (all.every(Array.isArray)) merged = this.#items(filled as Sides<unknown[]>, path);
    else return this.#clash(sides, path);
    return isEmpty(merged) && !(mine && theirs) ? undefined : merged;
  }

  /** Puts an empty object or list for a missing one, where the two mean the same. */
  #withEmpties(sides: Sides<unknown>, name: string): Sides<unknown> {
    const { base, mine, theirs } = sides;
    const empty = Array.isArray(mine ?? theirs) ? [] : {};
    // An app without a list of its own gets the site's, so there a missing list is not an empty one.
    if (COLLECTION.test(name) || (this.kind === 'site' && name === 'features.tags.tagsEnabled'))
      return each(sides, (side) => side ?? empty);
    // Both have made it anew. If one made it empty, that is a choice, and not the lack of one.
    return base === undefined && !isEmpty(mine) && !isEmpty(theirs) ? { ...sides, base: empty } : sides;
  }

  #assistance(sides: Sides<Assistance | undefined>, path: FieldPath): unknown {
    const { mine, theirs } = sides;
    if (!mine || !theirs || (!sides.base && mine.inherit !== theirs.inherit)) return this.#clash(sides, path);
    // A site without settings has its blocks off, but an app without them has not decided.
    const base = sides.base ?? (this.kind === 'site' ? { enabled: false } : { inherit: mine.inherit });
    return mergeAssistance({ base, mine, theirs }, (spelled) => this.#fields(spelled, path));
  }

  #pick(clash: Clash): Side {
    return this.picks[this.clashes.push(clash) - 1] ?? 'mine';
  }

  #clash<Value>(sides: Sides<Value>, path: FieldPath): Value {
    return this.#pick({ ...sides, path }) === 'theirs' ? sides.theirs : sides.mine;
  }

  #lines(sides: Sides<string>, path: FieldPath): string {
    const lines = each(sides, (text) => text.split('\n'));
    if (Object.values(lines).every(({ length }) => length === 1)) return this.#clash(sides, path);
    return mergeSequence(lines, (stretch, at) => {
      const pick = this.#pick({ ...stretch, path, line: at + 1 });
      return pick === 'both' ? [...stretch.theirs, ...stretch.mine] : stretch[pick];
    }).join('\n');
  }

  #fields(sides: Sides<JsonObject>, path: FieldPath): JsonObject {
    // The order of a document's own fields means nothing, but that of a schema's reaches the model.
    const ordered = /^(?:defaults|tools|outputSchema|providerOptions)$/.test(`${path[0]}`);
    const maps = each(sides, (side) => new Map(Object.entries(side)));
    return Object.fromEntries(this.#entries(maps, path, ordered));
  }

  #items(sides: Sides<unknown[]>, path: FieldPath): unknown[] {
    const named = each(sides, byName);
    if (Object.values(named).every(Boolean))
      return this.#entries(named as Sides<Map<string, unknown>>, path, true).map(([, item]) => item);
    const asText = (items: unknown[]): string[] => items.map((item) => JSON.stringify(item));
    const settle = (texts: Sides<string[]>, at: number): string[] => {
      const stretch = each(texts, (items) => items.map(parseExactly));
      return asText(this.#stretch(stretch, path, at));
    };
    return mergeSequence(each(sides, asText), settle).map(parseExactly);
  }

  /** Items without names that both sides changed. They can be paired only while their number stays. */
  #stretch(sides: Sides<unknown[]>, path: FieldPath, at: number): unknown[] {
    const { base, mine, theirs } = sides;
    if (base.length === 0) return [...theirs, ...mine];
    if (mine.length !== base.length || theirs.length !== base.length) return this.#clash(sides, path);
    return base.map((was, index) =>
      this.value({ base: was, mine: mine[index], theirs: theirs[index] }, [...path, at + index]),
    );
  }

  #entries(sides: Sides<Map<string, unknown>>, path: FieldPath, ordered: boolean): [string, unknown][] {
    const keys = each(sides, (side) => [...side.keys()]);
    return this.#order(keys, path, ordered).flatMap((key): [string, unknown][] => {
      const values = each(sides, (side) => side.get(key));
      const merged = this.value(values, [...path, key]);
      return merged === undefined ? [] : [[key, merged]];
    });
  }

  /** The keys of both sides, in the order of the one that changed it. The other's own go after their neighbours. */
  #order(keys: Sides<string[]>, path: FieldPath, ordered: boolean): string[] {
    const sets = Object.values(each(keys, (side) => new Set(side)));
    const shared = each(keys, (side) => side.filter((key) => sets.every((set) => set.has(key))));
    const [mineMoved, theirsMoved] = [!identical(shared.mine, shared.base), !identical(shared.theirs, shared.base)];
    const clashes = ordered && mineMoved && theirsMoved && !identical(shared.mine, shared.theirs);
    const mineLeads = clashes ? this.#clash(shared, [...path, 'the order']) === shared.mine : !theirsMoved;
    const [order, other] = mineLeads ? [[...keys.mine], keys.theirs] : [[...keys.theirs], keys.mine];
    other.forEach((key, at) => order.includes(key) || order.splice(order.indexOf(other[at - 1] as string) + 1, 0, key));
    return order;
  }
}

/** `picks` settles the clashes, in their order. Until one is settled, it is taken as mine. */
export function merge(
  kind: Kind,
  sides: Sides<JsonObject>,
  picks: readonly (Side | undefined)[] = [],
): { merged: JsonObject; clashes: readonly Clash[] } {
  const merger = new Merger(kind, picks);
  return { merged: merger.value(sides, []) as JsonObject, clashes: merger.clashes };
}

import { isObject, same } from '../json';

/** Both sets of changes to `base`, field by field. Where both changed one field, mine wins. */
export function merge(base: unknown, mine: unknown, theirs: unknown): unknown {
  if (same(mine, base)) return theirs;
  if (!isObject(mine) || !isObject(theirs)) return mine;
  const before = isObject(base) ? base : {};
  const fields = Object.keys({ ...theirs, ...mine }).map((key) => [key, merge(before[key], mine[key], theirs[key])]);
  return Object.fromEntries(fields.filter(([, value]) => value !== undefined));
}

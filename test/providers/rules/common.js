export const isBlank = (text) => text.trim() === '';

export const sameMembers = (some, others) => JSON.stringify(some.toSorted()) === JSON.stringify(others.toSorted());

/** Content as a list, where an API also takes a bare string or nothing. */
export const listOf = (content) => (typeof content === 'string' ? [{ type: 'text', text: content }] : (content ?? []));

/** Whether all that pass the test come ahead of all that do not. */
export const comeFirst = (items, test) =>
  items.every((item, index) => index === 0 || !test(item) || test(items[index - 1]));

/** Every value of that field at any depth, inner ones first, which is the order in which marks take effect. */
export function valuesOf(field, holder) {
  if (holder === null || typeof holder !== 'object') return [];
  const inner = Object.values(holder).flatMap((value) => valuesOf(field, value));
  return holder[field] == null ? inner : [...inner, holder[field]];
}

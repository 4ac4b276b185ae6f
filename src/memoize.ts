/** Remembers a result for as long as its argument lives. The argument must never change. */
export function memoize<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const results = new WeakMap<Key, Value>();
  return (key) => {
    let value = results.get(key);
    if (value === undefined) results.set(key, (value = compute(key)));
    return value;
  };
}

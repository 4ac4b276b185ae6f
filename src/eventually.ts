/** A value that is usually at hand. Awaiting it anyway would cost a warm compile several turns of the event loop. */
export type Eventually<Value> = Value | Promise<Value>;

export function andThen<Value, Result>(
  value: Eventually<Value>,
  next: (value: Value) => Eventually<Result>,
): Eventually<Result> {
  return value instanceof Promise ? value.then(next) : next(value);
}

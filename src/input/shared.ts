/**
 * A shared object is a message that the service has parsed once, and hands to every request that sends the same bytes. It has
 * passed the checks of JSON and must never change, so what is worked out from it can be kept on it. What a caller passes in
 * process is never shared, since the caller may change it between calls.
 */

const KEPT = Symbol('kept');

/** What one `keptWhenShared` function last gave, and for which second argument. */
interface Kept {
  readonly by: unknown;
  readonly value: unknown;
}

let functionCount = 0;

/** Only for what `checkJson` accepts, with no rounded number and no lone surrogate, and for what is read from that. */
export function share(value: object): void {
  Object.defineProperty(value, KEPT, { value: Array.from({ length: functionCount }) });
}

function keptOn(value: object): (Kept | undefined)[] | undefined {
  return (value as { [KEPT]?: (Kept | undefined)[] })[KEPT];
}

export function isShared(value: object): boolean {
  return keptOn(value) !== undefined;
}

/** `compute`, which for a shared object runs again only if `by` differs from last time. Call this once, as a module loads. */
export function keptWhenShared<Subject extends object, Value, By = void>(
  compute: (subject: Subject, by: By) => Value,
): (subject: Subject, by: By) => Value {
  const place = functionCount++;
  return (subject, by) => {
    const kept = keptOn(subject);
    if (!kept) return compute(subject, by);
    const last = kept[place];
    return (last && last.by === by ? last : (kept[place] = { by, value: compute(subject, by) })).value as Value;
  };
}

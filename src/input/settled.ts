/**
 * A settled object is a message that the service has parsed once, and hands to every request that sends the same bytes. It has
 * passed the checks of JSON and never changes, so what is worked out from it can be kept on it. What a caller passes in
 * process is never settled, since the caller may change it between calls.
 */

const NOTES = Symbol('notes');

/** Two places for each `noted` function: the argument that it last had, and its result. */
type Notes = unknown[];
let places = 0;

/** Only for what `checkJson` accepts, with no rounded number and no lone surrogate, and for a view of that. */
export function settle(value: object): void {
  Object.defineProperty(value, NOTES, { value: Array.from({ length: places }) });
}

function notesOn(value: object): Notes | undefined {
  return (value as { [NOTES]?: Notes })[NOTES];
}

export function isSettled(value: object): boolean {
  return notesOn(value) !== undefined;
}

/** `compute`, which for a settled object runs again only if `by` differs from last time. Call this once, as a module loads. */
export function noted<Subject extends object, By, Value>(
  compute: (subject: Subject, by: By) => Value,
): (subject: Subject, by: By) => Value {
  const place = (places += 2) - 2;
  return (subject, by) => {
    const notes = notesOn(subject);
    if (!notes) return compute(subject, by);
    if (notes[place + 1] === undefined || notes[place] !== by) {
      notes[place + 1] = compute(subject, by);
      notes[place] = by;
    }
    return notes[place + 1] as Value;
  };
}

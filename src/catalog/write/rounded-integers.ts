import { holdsRoundedInteger } from '../../compiler/template/values.js';
import { isRounded } from '../../input/check-json.js';
import { Problem, type FieldPath } from '../../problem.js';

const RANGE_TEST = /^(?:gte?|lte?)$/;
const SCHEMA_BOUND = /^(?:min|max|exclusiveMin|exclusiveMax)[a-zA-Z]+$/;

/** Refuses a document that would be stored with other digits than it was sent with, where those digits matter. */
export function refuseRoundedIntegers(value: unknown, field: FieldPath = []): void {
  if (typeof value === 'object' && value !== null) {
    for (const [key, item] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
      refuseRoundedIntegers(item, [...field, key]);
    }
  } else if (isRounded(value) && digitsMatter(value, field)) {
    const detail = `${field.join('.')} is an integer past 2^53, which JSON parsing has rounded. Send it as a string.`;
    throw new Problem('unsafe_integer', detail, { field });
  }
}

/** A bound or a priority only puts things in order, so it may be as large as it likes. */
function digitsMatter(value: unknown, field: FieldPath): boolean {
  const [top, last] = [field[0], String(field.at(-1))];
  if (top === 'tests') return digitsMatter(value, field.slice(3));
  if (top === 'state' || top === 'messages') return holdsRoundedInteger(value);
  if (top === 'defaults' || top === 'widget' || top === 'providerOptions') return holdsRoundedInteger(value);
  if (top === 'contentSchema' || top === 'tools' || top === 'outputSchema')
    return holdsRoundedInteger(value) && !SCHEMA_BOUND.test(last);
  const when = field.indexOf('when');
  if (when === -1) return false;
  // The first key is the name that is tested, even if it reads "gt".
  const [, ...operators] = field.slice(when + 1).filter((key) => typeof key === 'string');
  return !RANGE_TEST.test(operators.at(-1) ?? '');
}

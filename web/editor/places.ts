// Which editor holds a field of a request or a document, and the way from a finding to that editor.
import type { FieldPath } from '../field-names';
import { route } from '../state/route';
import { createStore } from '../state/store';

/** In a JSON editor, `field` gives the place. In any other, `line` and `column` do. */
export interface Place {
  readonly field?: FieldPath;
  readonly line?: number;
  readonly column?: number;
}

/** The rest of a path, from the root of an editor's text. Undefined if the field is not in that editor. */
export type Holds = (field: FieldPath) => FieldPath | undefined;

/** For an editor that holds one field's value. */
export function valueOf(...path: FieldPath): Holds {
  return (field) => (path.every((step, at) => `${step}` === `${field[at]}`) ? field.slice(path.length) : undefined);
}

/** For an editor that holds several fields as one JSON object. */
export function fieldsOf(object: object = {}): Holds {
  return (field) => (Object.hasOwn(object, field[0] ?? '') ? field : undefined);
}

export function within<Where extends Place>(holds: Holds, place: Where): Where | undefined {
  const field = place.field && holds(place.field);
  return field && { ...place, field };
}

const sought = createStore<(Place & { href: string }) | undefined>(undefined);

/** Has the editor that holds the place put its cursor there, as soon as it is on the screen that the address names. */
export function seek(place: Place): void {
  sought.set({ ...place, href: location.hash });
}

export function useSought(holds: Holds): { place: Place; found: () => void } | undefined {
  const [wanted, { href }] = [sought.use(), route.use()];
  const place = wanted?.href === href ? within(holds, wanted) : undefined;
  return place && { place, found: () => sought.set(undefined) };
}

addEventListener('hashchange', () => sought.get()?.href === location.hash || sought.set(undefined));

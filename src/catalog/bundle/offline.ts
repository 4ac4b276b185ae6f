import { Bundle } from '../../../schemas/bundle.js';
import { LIMITS } from '../../../schemas/limits.js';
import { checkJson } from '../../input/check-json.js';
import { validate } from '../../input/validate.js';
import type { Change } from '../../store/change.js';
import { Snapshot } from '../read/snapshot.js';
import { View } from '../read/view.js';
import { stageAtOnce } from '../write/stage.js';
import { stageBundle } from './edits.js';
import { restore } from './restore.js';
import { seed, SEED_AUTHOR } from './seed.js';

/** A copy that holds what a server would get, such as a date's text. A bigint, which JSON lacks, becomes its digits. */
export function asSent<Value extends object>(value: Value): Value {
  const json = JSON.stringify(value, (_key, item: unknown) => (typeof item === 'bigint' ? String(item) : item));
  return JSON.parse(json) as Value;
}

/** What a new store would hold after this bundle was applied to it, with the same checks. */
export function configurationOf(input: Bundle): View {
  checkJson(input, LIMITS.bundleDepth);
  const bundle = asSent(validate(Bundle, input));
  const base = bundle.history?.length ? stageAtOnce(restore(Snapshot.EMPTY, bundle.history)) : seed(false);
  const { after } = stageAtOnce(stageBundle(base.after, bundle, SEED_AUTHOR));
  return View.of(
    after,
    {},
    base.changes.filter((change): change is Change<'prompt'> => change.kind === 'prompt'),
  );
}

import { Problem } from '../problem.js';
import type { Change, Version } from '../store/change.js';
import { hasOwnPartial, includedThrough, partialsNamedBy, someOf } from './references.js';
import { parseLabelId, type Snapshot } from './snapshot.js';

/** Refuses a change after which a compile by some label would fail for lack of a prompt. Yields where it may pause. */
export function* checkReleased(changes: readonly Change[], before: Snapshot, after: Snapshot): Generator<undefined> {
  const released = changes.filter(({ kind, id, body }) => kind === 'prompt' && !body && after.labelsOf(id).size > 0);
  if (released.length > 0) {
    const prompts = released.map(({ id }) => `"${id}" (${someOf([...after.labelsOf(id).keys()])})`);
    throw new Problem('in_use', `A prompt with labels cannot be deleted: ${someOf(prompts)}. Remove the labels first.`);
  }
  for (const change of changes) if (change.kind === 'label') yield* checkLabel(change, before, after);
}

function* checkLabel(change: Change, before: Snapshot, after: Snapshot): Generator<undefined> {
  const { name, label } = parseLabelId(change.id);
  const [broken, lacking] = [[] as string[], new Set<string>()];
  for (const pointer of after.all('label')) {
    if (parseLabelId(pointer.id).label !== label) continue;
    const gaps = newGaps(pointer, before, after);
    if (gaps.length > 0) broken.push(`"${parseLabelId(pointer.id).name}"`);
    for (const gap of gaps) lacking.add(gap);
    yield;
  }
  if (broken.length === 0) return;
  if (!change.body) {
    const fix = 'Move or remove the label there first.';
    throw new Problem('in_use', `The label "${label}" of "${name}" is needed by ${someOf(broken)}. ${fix}`);
  }
  const partials = [...lacking].map((gap) => `"${gap}"${after.get('prompt', gap) ? '' : ' (not stored)'}`);
  throw new Problem(
    'broken_release',
    `At the label "${label}", ${someOf(broken)} would include partials that lack it: ${someOf(partials)}. ` +
      'Label those first. If callers send one, give it a default in the partials of the prompt that is released.',
  );
}

/**
 * A partial that was never stored is the callers' to send. A new label may count on that, and a label that has callers
 * only as far as it did. Other labels may have had gaps since before these checks, which must not block their repair.
 */
function newGaps(pointer: Version<'label'>, before: Snapshot, after: Snapshot): string[] {
  const earlier = before.get('label', pointer.id);
  const known = earlier && gapsOf(earlier, before);
  const isStored = (name: string): boolean => after.records.prompt.has(name);
  return [...gapsOf(pointer, after)].filter(
    (name) => (pointer !== earlier && isStored(name)) || (known !== undefined && !known.has(name)),
  );
}

/** The partials that a labelled version includes, at any depth, and that have no version at its label. */
function gapsOf({ id, target }: Version<'label'>, snapshot: Snapshot): Set<string> {
  const gaps = new Set<string>();
  if (!target) return gaps;
  const { label } = parseLabelId(id);
  const reached = new Set(partialsNamedBy(target.body));
  // A Set's loop also visits the names that are added on the way.
  for (const name of reached) {
    if (hasOwnPartial(target.body, name)) continue;
    const included = snapshot.prompt(name, { label });
    if (!included) gaps.add(name);
    else for (const next of includedThrough(included.body)) reached.add(next);
  }
  return gaps;
}

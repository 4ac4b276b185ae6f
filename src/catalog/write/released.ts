import type { Prompt } from '../../../schemas/documents.js';
import { LIMITS } from '../../../schemas/limits.js';
import { includesOf } from '../../compiler/plan/authored-templates.js';
import { Problem } from '../../problem.js';
import type { Change, Version } from '../../store/change.js';
import { hasOwnPartial, includedThrough, partialsNamedBy } from '../read/includes.js';
import { parseLabelId, type Snapshot } from '../read/snapshot.js';
import { someOf } from './references.js';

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
  const movesBack =
    (after.get('label', change.id)?.body.version ?? Infinity) < (before.get('label', change.id)?.body.version ?? 0);
  for (const pointer of after.all('label')) {
    if (parseLabelId(pointer.id).label !== label) continue;
    checkEnds(pointer, before, after);
    const gaps = newGaps(pointer, before, after, movesBack);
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
 * A partial that was never stored is the callers' to send. A new label may count on that, and so may a move back, which
 * nothing should hold up. Otherwise the callers that a label has are asked for no new one. Other labels may have
 * had gaps since before these checks, which must not block their repair.
 */
function newGaps(pointer: Version<'label'>, before: Snapshot, after: Snapshot, movesBack: boolean): string[] {
  const earlier = before.get('label', pointer.id);
  const known = earlier && gapsOf(earlier, before);
  const isStored = (name: string): boolean => after.records.prompt.has(name);
  return [...gapsOf(pointer, after)].filter((name) => {
    const isNew = known !== undefined && !known.has(name);
    return isStored(name) ? isNew || pointer !== earlier : isNew && !movesBack;
  });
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

function checkEnds(pointer: Version<'label'>, before: Snapshot, after: Snapshot): void {
  const chain = endlessChain(pointer, after);
  if (!chain || (pointer === before.get('label', pointer.id) && endlessChain(pointer, before))) return;
  const { name, label } = parseLabelId(pointer.id);
  throw new Problem(
    'broken_release',
    `At the label "${label}", "${name}" would always include partials more than ${LIMITS.nesting} deep, through ` +
      `${someOf([...new Set(chain)].map((each) => `"${each}"`))}. End the recursion, or put it inside a section.`,
  );
}

/** Includes outside any section that go deeper than a compile may, if there are such. */
function endlessChain({ id, target }: Version<'label'>, snapshot: Snapshot): string[] | undefined {
  const [root, { label }] = [target?.body as Prompt, parseLabelId(id)];
  const below = (name: string): readonly string[] => {
    if (hasOwnPartial(root, name)) return includesOf(root.partials?.[name] ?? '').always;
    const included = snapshot.prompt(name, { label });
    return included ? includedThrough(included.body, 'always') : [];
  };
  // One chain for each name that is reached at this depth.
  let chains = new Map(includedThrough(root, 'always').map((name) => [name, [name]]));
  for (let depth = 1; depth <= LIMITS.nesting && chains.size > 0; depth++) {
    chains = new Map([...chains].flatMap(([name, chain]) => below(name).map((next) => [next, [...chain, next]])));
  }
  return [...chains.values()][0];
}

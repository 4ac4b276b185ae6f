import { LIMITS } from '../../../schemas/limits.js';
import { includesOf } from '../../compiler/plan/authored-templates.js';
import { Problem } from '../../problem.js';
import { hasOwnPartial, includedThrough } from '../read/includes.js';
import type { View } from '../read/view.js';
import { someOf } from './references.js';
import type { Shift } from './shifts.js';

/** Refuses a shift after which a compile by its label would fail for lack of a prompt. Yields where it may pause. */
export function* checkReleased(shift: Shift): Generator<undefined> {
  const { before, after, changed } = shift;
  if (changed.prompt.size === 0) return;
  const steps = [...changed.prompt].map((name) => stepOf(name, shift));
  const movesBack = steps.some((step) => step < 0) && !steps.some((step) => step > 0);

  const [broken, lacking] = [[] as string[], new Set<string>()];
  for (const name of after.promptNames()) {
    checkEnds(name, shift);
    const gaps = newGaps(name, shift, movesBack);
    if (gaps.length > 0) broken.push(`"${name}"`);
    for (const gap of gaps) lacking.add(gap);
    yield;
  }
  if (broken.length === 0) return;
  const removed = [...lacking].find((name) => before.version('prompt', name));
  if (removed !== undefined) {
    const fix = 'Move or remove the label there first.';
    throw new Problem('in_use', `The label "${after.label}" of "${removed}" is needed by ${someOf(broken)}. ${fix}`);
  }
  const partials = [...lacking].map((gap) => `"${gap}"${after.snapshot.get('prompt', gap) ? '' : ' (not stored)'}`);
  throw new Problem(
    'broken_release',
    `At the label "${after.label}", ${someOf(broken)} would include partials that lack it: ${someOf(partials)}. ` +
      'Label those first. If callers send one, give it a default in the partials of the prompt that is released.',
  );
}

/** How many versions forward a prompt moves. NaN if it gains or loses the label. */
export function stepOf(name: string, { before, after }: Shift): number {
  return (after.version('prompt', name)?.version ?? NaN) - (before.version('prompt', name)?.version ?? NaN);
}

/**
 * A partial that was never stored is the callers' to send. A new label may count on that, and so may a move back, which
 * nothing should hold up. Otherwise the callers that a label has are asked for no new one. Other labels may have
 * had gaps since before these checks, which must not block their repair.
 */
function newGaps(name: string, { before, after, changed }: Shift, movesBack: boolean): string[] {
  const known = gapsOf(name, before);
  return (gapsOf(name, after) ?? []).filter((gap) => {
    const isNew = known !== undefined && !known.includes(gap);
    return after.snapshot.records.prompt.has(gap) ? isNew || changed.prompt.has(name) : isNew && !movesBack;
  });
}

/** The partials that a prompt includes, and that have no version in the view. */
function gapsOf(name: string, view: View): string[] | undefined {
  const root = view.version('prompt', name);
  const reached = root && view.partialsOf(root.body);
  return reached && [...reached.keys()].filter((partial) => !reached.get(partial));
}

function checkEnds(name: string, { before, after, changed }: Shift): void {
  const chain = endlessChain(name, after);
  if (!chain || (!changed.prompt.has(name) && endlessChain(name, before))) return;
  throw new Problem(
    'broken_release',
    `At the label "${after.label}", "${name}" would always include partials more than ${LIMITS.nesting} deep, through ` +
      `${someOf([...new Set(chain)].map((each) => `"${each}"`))}. End the recursion, or put it inside a section.`,
  );
}

/** Includes outside any section that go deeper than a compile may, if there are such. */
function endlessChain(rootName: string, view: View): string[] | undefined {
  const root = view.version('prompt', rootName)?.body;
  if (!root) return undefined;
  const below = (name: string): readonly string[] => {
    if (hasOwnPartial(root, name)) return includesOf(root.partials?.[name] ?? '').always;
    const included = view.version('prompt', name);
    return included ? includedThrough(included.body, 'always') : [];
  };
  // One chain for each name that is reached at this depth.
  let chains = new Map(includedThrough(root, 'always').map((name) => [name, [name]]));
  for (let depth = 1; depth <= LIMITS.nesting && chains.size > 0; depth++) {
    chains = new Map([...chains].flatMap(([name, chain]) => below(name).map((next) => [next, [...chain, next]])));
  }
  return [...chains.values()][0];
}

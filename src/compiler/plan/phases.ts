import type { Phase } from '../../../schemas/dynamic.js';
import type { Values } from '../template/values.js';
import { holds, Scanning } from './condition.js';

export interface PhaseChoice {
  readonly matched: readonly Phase[];
  /** The first matching `replace` phase, then every match without `replace`. */
  readonly applied: readonly Phase[];
  /** The first applied phase that has `tagsEnabled`. */
  readonly tagSetter: Phase | undefined;
}

const NO_PHASES: PhaseChoice = { matched: [], applied: [], tagSetter: undefined };

export function choosePhases(phases: readonly Phase[] | null | undefined, values: Values): PhaseChoice {
  if (!phases) return NO_PHASES;
  const scanning = new Scanning();
  const matched = phases.filter((phase) => holds(phase.when, values, scanning));
  const replacing = matched.filter((phase) => phase.replace !== undefined).slice(0, 1);
  const applied = [...replacing, ...matched.filter((phase) => phase.replace === undefined)];
  return { matched, applied, tagSetter: applied.find((phase) => phase.tagsEnabled) };
}

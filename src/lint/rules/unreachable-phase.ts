import type { Finding } from '../../../schemas/checks.js';
import type { Phase } from '../../../schemas/dynamic.js';
import { COST, spend } from '../../capacity/effort.js';
import { quote } from '../../quote.js';
import { implies, knownTest, neverPasses, type KnownTest } from '../implication.js';
import type { Subject } from '../subject.js';

/** Every pair of phases is compared, so the work has a limit. Past it, a phase is taken to be reachable. */
const MOST_WORK = 20_000_000;

/** One way for a condition to hold: tests by name, all of which pass. */
type Option = ReadonlyMap<string, KnownTest>;

/** A phase whose condition never holds, or a `replace` phase that an earlier one always beats. */
export function* unreachablePhase({ request }: Subject): Generator<Finding> {
  const earlier: { name: string; option: Option }[] = [];
  let work = 0;
  const covers = (wide: Option, narrow: Option): boolean => {
    for (const [name, wanted] of wide) {
      spend(COST.step);
      const given = narrow.get(name);
      work += 4 + (given ? wanted.json.length * (given.values?.length ?? 1) : 0);
      if (!given || work > MOST_WORK || !implies(given, wanted)) return false;
    }
    return true;
  };

  for (const [index, phase] of (request.phases ?? []).entries()) {
    const finding = (reason: string): Finding => ({
      code: 'unreachable_phase',
      severity: 'warning',
      message: `Phase ${quote(phase.name)} never applies: ${reason}`,
      source: { kind: 'phase', name: phase.name },
      field: ['phases', index],
    });
    const options = optionsOf(phase);
    if (options.length === 0) yield finding('no state can meet its condition. Correct it, or remove the phase.');
    if (options.length === 0 || phase.replace === undefined) continue;

    let winner: string | undefined;
    const beaten = options.every((narrow) => {
      winner = work > MOST_WORK ? undefined : earlier.find(({ option }) => covers(option, narrow))?.name;
      return winner !== undefined;
    });
    if (beaten) {
      yield finding(
        `an earlier one, ${quote(winner ?? '')}, replaces the prompt whenever it matches. Put the narrower phase first.`,
      );
    } else {
      for (const option of options) earlier.push({ name: phase.name, option });
    }
  }
}

function optionsOf({ when = {} }: Phase): Option[] {
  return [when]
    .flat()
    .map((tests) => new Map(Object.entries(tests).map(([name, test]) => [name, knownTest(test)])))
    .filter((option) => ![...option.values()].some(neverPasses));
}

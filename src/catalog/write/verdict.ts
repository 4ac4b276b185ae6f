import { stopsWrite, type TestResult } from '../../../schemas/problem.js';
import { mapInSlices } from '../../capacity/slices.js';
import { Problem } from '../../problem.js';
import { quote } from '../../quote.js';
import { bothSides, type Trial } from './trials.js';

/** How a test ended. It passed if there is no message. */
export interface Outcome {
  readonly message?: string;
  readonly failedBefore?: true;
}

/** The outcomes of one write's trials. After a lost race, only those whose inputs have changed need to run again. */
export class Verdict {
  readonly #outcomes = new Map<string, Outcome>();

  /** The trials that are yet to run, each once. */
  async pending(trials: readonly Trial[]): Promise<Trial[]> {
    const pending = new Map<string, Trial>();
    await mapInSlices(trials, (trial) => this.#outcomeOf(trial) ?? pending.set(bothSides(trial), trial));
    return [...pending.values()];
  }

  record(trials: readonly Trial[], outcomes: readonly Outcome[]): void {
    outcomes.forEach((outcome, index) => {
      const trial = trials[index] as Trial;
      // What came before matters only to a test that fails.
      this.#outcomes.set(outcome.message === undefined ? trial.inputs : bothSides(trial), outcome);
    });
  }

  /** One for each test and label: its worst outcome on any side. An outgoing version's tests show only if they stop it. */
  async results(trials: readonly Trial[]): Promise<TestResult[]> {
    const results = new Map<string, TestResult>();
    await mapInSlices(trials, (trial) => {
      const { prompt, name, version, index, callers } = trial;
      const outcome = this.#outcomeOf(trial);
      const result = { prompt, name, ok: outcome?.message === undefined, ...outcome, version, label: callers.label };
      if (trial.of === 'outgoing' && !stopsWrite(result)) return;
      const key = `${callers.label} ${prompt} ${version} ${index}`;
      const earlier = results.get(key);
      if (!earlier || earlier.ok || (!stopsWrite(earlier) && stopsWrite(result))) results.set(key, result);
    });
    return [...results.values()];
  }

  #outcomeOf(trial: Trial): Outcome | undefined {
    return this.#outcomes.get(trial.inputs) ?? this.#outcomes.get(bothSides(trial));
  }
}

export function testFailed(tests: TestResult[]): Problem {
  const failed = tests.filter(stopsWrite);
  const [{ prompt, name, label, message }] = failed as [TestResult];
  const more = failed.length > 1 ? `, and so would ${failed.length - 1} more` : '';
  return new Problem(
    'test_failed',
    `At the label "${label}", the test ${quote(name)} of "${prompt}" would fail${more}. ${message} ` +
      'Mend that, or have an admin write with force.',
    { tests },
  );
}

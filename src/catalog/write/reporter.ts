import type { ReleaseResult } from '../../../schemas/releases.js';
import { Problem } from '../../problem.js';
import type { Change } from '../../store/change.js';
import type { Follower } from '../read/follower.js';
import type { Checker } from './checker.js';
import { movesOf } from './moves.js';
import { checkRevision, type WriteContext } from './preconditions.js';
import { ownChanges } from './stage.js';
import { Verdict } from './verdict.js';
import type { Decide, Tested, Writer } from './writer.js';

export interface ReportOptions {
  readonly dryRun?: boolean;
  /** The label that the write moves. */
  readonly label?: string;
}

/** Makes a write, or only stages and tests it, and says what it does. */
export class Reporter {
  constructor(
    private readonly writer: Writer,
    private readonly follower: Follower,
    private readonly checker: Checker,
  ) {}

  async run(
    decide: Decide,
    context: WriteContext,
    { dryRun, label }: ReportOptions,
  ): Promise<{ changes: readonly Change[]; result: ReleaseResult }> {
    const { visit } = context;
    const staged = await (dryRun ? this.#rehearse(decide, context) : this.writer.write(decide, context));
    const effects = await this.checker.effects(staged, label, visit).catch((error: unknown) => {
      if (dryRun || !(error instanceof Problem)) throw error;
      // The write stands, so an error would be a lie.
      return { impact: [], liveAt: [], newVariables: [], impactOmitted: true as const };
    });
    const { before, restored = before, after, changes, tests } = staged;
    const moves = movesOf(ownChanges(staged), ({ id }) => restored.get('label', id)?.body);
    return { changes, result: { revision: (dryRun ? before : after).revision, ...moves, ...effects, tests } };
  }

  async #rehearse(decide: Decide, context: WriteContext): Promise<Tested> {
    const [{ snapshot }, { visit }] = [this.follower, context];
    checkRevision(context, snapshot.revision);
    const staged = await this.checker.stage(await decide(snapshot), visit);
    const verdict = new Verdict();
    await this.checker.runTrials(staged, verdict, visit);
    return { ...staged, tests: await verdict.results(staged.trials) };
  }
}

import { useRef, useState } from 'preact/hooks';
import { ApiError, NoAnswer, problemOf } from '../api/client';
import type { Schemas, WriteQuery } from '../api/types';
import { same } from '../json';
import { refresh } from '../state/freshness';
import { currentKey } from '../state/session';
import { useQuery, type Query } from '../state/use-query';

/** For other writes that come first, and change nothing that was shown. */
const MOST_TRIES = 5;
const NOT_KNOWN = 'No answer came, so it is not known whether this was written. It is safe to try again.';

/** What a write would do to the store as it is now. A dialog shows all of it. */
export interface Plan<Result> {
  readonly revision?: number;
  /** The write's result, if the store is already as the write would leave it. */
  readonly done?: Result;
  /** It would be refused, and the plan shows why. */
  readonly blocked?: boolean;
  readonly tests?: readonly Schemas['TestResult'][];
}

export interface Write<Shown extends Plan<Result>, Result> {
  readonly rehearse: (signal?: AbortSignal) => Promise<Shown>;
  readonly commit: (plan: Shown, query: WriteQuery) => Promise<Result>;
}

export interface Writing<Shown, Result> extends Query<Shown> {
  /** Resolves once the write is made as it was shown. */
  readonly confirm: (query: WriteQuery) => Promise<Result>;
}

/**
 * A plan holds still while it is read, and its write is bound to the plan's revision. If the store has moved on, or no
 * answer comes, a new plan tells what has happened. Only one that is the same is written without asking again.
 */
export function useWrite<Shown extends Plan<Result>, Result>(
  question: string | undefined,
  { rehearse, commit }: Write<Shown, Result>,
): Writing<Shown, Result> {
  const first = useQuery(question, rehearse, { typed: true, still: true });
  const [renewed, setRenewed] = useState<{ of?: Shown; plan: Shown }>();
  const wasUnanswered = useRef(false);
  const shown = first.pending ? undefined : renewed && renewed.of === first.data ? renewed.plan : first.data;
  const show = (plan: Shown): void => setRenewed({ of: first.data, plan });

  const overtaken = (): Error =>
    new ApiError(
      `${wasUnanswered.current ? 'No answer came, and the' : 'The'} store has changed since this was opened. Read what would happen now.`,
    );
  const renew = (): Promise<Shown> =>
    rehearse().catch((error: Error) => {
      if (error instanceof NoAnswer) throw wasUnanswered.current ? new NoAnswer(NOT_KNOWN) : error;
      // The dry run is refused now, so the old plan must make way for its error.
      first.retry();
      throw overtaken();
    });

  const confirm = async (query: WriteQuery): Promise<Result> => {
    const key = currentKey();
    let plan = shown as Shown;
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      try {
        return await commit(plan, { ...query, ifRevision: plan.revision });
      } catch (error) {
        const [problem, isUnanswered] = [problemOf(error), error instanceof NoAnswer];
        // A write without a dry run of its own learns of its tests by being refused.
        if (problem?.tests) show({ ...plan, tests: problem.tests });
        if (!isUnanswered && problem?.code !== 'version_conflict') throw error;
        wasUnanswered.current ||= isUnanswered;
        plan = await renew();
        if (currentKey() !== key) throw new ApiError('Another key has signed in since.');
        show(plan);
        if (plan.done !== undefined && wasUnanswered.current) return plan.done;
        if (!same({ ...plan, revision: 0 }, { ...shown, revision: 0 })) throw overtaken();
        if (isUnanswered)
          throw new NoAnswer(`${(error as Error).message} Nothing is written so far. It is safe to try again.`);
      }
    }
    throw new ApiError('Other writes keep coming first, so nothing was written. Try again.');
  };

  return { ...first, data: shown, confirm: (query) => confirm(query).finally(refresh) };
}

import { useLayoutEffect, useState } from 'preact/hooks';
import { NoAnswer } from '../api/client';
import { fellBehind, refreshes } from './freshness';

export interface Query<Data> {
  /** While `pending`, this is the answer to an earlier question. */
  readonly data?: Data;
  readonly error?: Error;
  readonly pending: boolean;
  readonly retry: () => void;
}

export interface QueryOptions {
  /** The key comes from typing, so the server is asked only after a pause. */
  readonly typed?: boolean;
  /** It does not load again when the store changes. */
  readonly still?: boolean;
}

const TYPING_PAUSE_MS = 150;

/**
 * Loads again whenever `key` or the store changes, and not at all while `key` is undefined.
 * An answer is kept with its question, so a late one can never pass for current.
 */
export function useQuery<Data>(
  key: string | undefined,
  load: (signal: AbortSignal) => Promise<Data>,
  { typed, still }: QueryOptions = {},
): Query<Data> {
  const [retries, setRetries] = useState(0);
  const [answer, setAnswer] = useState<{ question: string; data?: Data; error?: Error }>();
  const question = `${retries} ${key}`;
  const pending = answer?.question !== question;
  const refreshed = refreshes.use();

  useLayoutEffect(() => {
    if (key === undefined) return undefined;
    const controller = new AbortController();
    const settle = (outcome: { data?: Data; error?: Error }): void => {
      if (controller.signal.aborted) return;
      if (outcome.error instanceof NoAnswer) fellBehind();
      // A refresh that got no answer does not take a form away from under its user.
      if (pending || !(outcome.error instanceof NoAnswer)) setAnswer({ question, ...outcome });
    };
    const ask = (): void =>
      void load(controller.signal).then(
        (data) => settle({ data }),
        (error: Error) => settle({ error }),
      );
    const timer = setTimeout(ask, typed && answer && pending ? TYPING_PAUSE_MS : 0);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [question, still || refreshed]);

  return {
    data: answer?.data,
    error: pending ? undefined : answer?.error,
    pending,
    retry: () => setRetries(retries + 1),
  };
}

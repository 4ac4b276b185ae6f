import { useLayoutEffect, useState } from 'preact/hooks';
import { writes } from '../api/client';

export interface Query<Data> {
  /** While `pending`, this is the answer to an earlier question. */
  readonly data?: Data;
  readonly error?: Error;
  readonly pending: boolean;
  readonly retry: () => void;
}

/** How long typing must pause before the server is asked. */
export const TYPING_PAUSE_MS = 150;

/**
 * Loads again whenever `key` changes, and not at all while it is undefined.
 * An answer is kept with its question, so a late one can never pass for current.
 */
export function useQuery<Data>(
  key: string | undefined,
  load: (signal: AbortSignal) => Promise<Data>,
  delayMs = 0,
): Query<Data> {
  const [retries, setRetries] = useState(0);
  const [answer, setAnswer] = useState<{ question: string; data?: Data; error?: Error }>();
  const question = `${writes.use()} ${retries} ${key}`;

  useLayoutEffect(() => {
    if (key === undefined) return undefined;
    const controller = new AbortController();
    const settle = (outcome: { data?: Data; error?: Error }): void => {
      if (!controller.signal.aborted) setAnswer({ question, ...outcome });
    };
    const ask = (): void =>
      void load(controller.signal).then(
        (data) => settle({ data }),
        (error: Error) => settle({ error }),
      );
    const timer = setTimeout(ask, answer ? delayMs : 0);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [question]);

  const pending = answer?.question !== question;
  return {
    data: answer?.data,
    error: pending ? undefined : answer?.error,
    pending,
    retry: () => setRetries(retries + 1),
  };
}

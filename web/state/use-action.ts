import { useState } from 'preact/hooks';

export interface Action {
  readonly busy: boolean;
  readonly error?: Error;
  readonly run: (work: () => Promise<unknown>) => void;
}

/** The progress of something that the user started. A second start is ignored while the first runs. */
export function useAction(): Action {
  const [state, setState] = useState<{ busy: boolean; error?: Error }>({ busy: false });
  const run: Action['run'] = (work) => {
    if (state.busy) return;
    setState({ busy: true });
    work().then(
      () => setState({ busy: false }),
      (error: Error) => setState({ busy: false, error }),
    );
  };
  return { ...state, run };
}

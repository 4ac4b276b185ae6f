import type { ComponentChildren, JSX } from 'preact';
import type { Schemas } from '../api/types';
import { listed } from '../format';
import { Notice } from '../ui/states';
import { Impact } from './impact';

interface Props {
  readonly effect: Pick<Schemas['ReleaseResult'], 'impact' | 'liveAt' | 'newVariables'>;
  /** For a write of prompts alone, which cannot change an app's blocks. */
  readonly onlyPrompts: boolean;
  readonly children?: ComponentChildren;
}

/** What a dry run says that callers will notice. */
export function Effect({ effect: { impact, liveAt, newVariables }, onlyPrompts, children }: Props): JSX.Element {
  return (
    <section class="stack tight" aria-label="Effect">
      {newVariables.length > 0 && (
        <Notice tone="warning">
          <p>Callers must now send {listed(newVariables)}.</p>
        </Notice>
      )}
      {children}
      {liveAt.length > 0 && (
        <p>
          It goes live at <strong>{listed(liveAt)}</strong>.
        </p>
      )}
      {(impact.length > 0 || !onlyPrompts) && <Impact impact={impact} />}
    </section>
  );
}

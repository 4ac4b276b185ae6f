import type { JSX } from 'preact';
import { answerOf, api } from '../api/client';
import { dryRun, type Kind } from '../api/documents';
import type { JsonObject } from '../json';
import { useQuery } from '../state/use-query';
import { Dialog } from '../ui/dialog';
import { DocumentDiff } from '../ui/diff';
import { ErrorNotice, Loading } from '../ui/states';
import { Impact, TokenChange } from './impact';

interface Props {
  readonly title: string;
  readonly action: string;
  readonly kind: Kind;
  readonly before?: JsonObject;
  readonly after: JsonObject;
  readonly onConfirm: () => Promise<unknown>;
  readonly onClose: () => void;
}

/** A prompt's text as written, with no values and no blocks. */
async function tokensOf(document: JsonObject | undefined, signal: AbortSignal): Promise<number> {
  const prompt = (document?.prompt ?? '') as string;
  const body = { prompt, syntax: 'text', features: { agentInstructionAssistance: { enabled: false } } } as const;
  return (await answerOf(api.POST('/v1/compile', { body, signal }))).tokens;
}

/** Shows the dry run of a write, and lets the write go ahead only once that has passed. */
export function Review({ kind, before, after, ...dialog }: Props): JSX.Element {
  const plan = useQuery('', async (signal) => {
    const { impact } = await dryRun(kind, after, signal);
    const tokens = kind === 'prompt' && (await Promise.all([tokensOf(before, signal), tokensOf(after, signal)]));
    return { impact, tokens };
  });
  const effect = (): JSX.Element => {
    if (plan.error) return <ErrorNotice title="The dry run failed" error={plan.error} retry={plan.retry} />;
    if (!plan.data) return <Loading />;
    const { impact, tokens } = plan.data;
    if (!tokens) return <Impact impact={impact} />;
    return (
      <>
        <p>
          The prompt's own text: <TokenChange before={tokens[0]} after={tokens[1]} />
        </p>
        <p class="muted">Requests that name no label or version get this at once. Labels stay where they are.</p>
      </>
    );
  };
  return (
    <Dialog {...dialog} ready={plan.data !== undefined}>
      <section class="stack tight" aria-label="Effect">
        {effect()}
      </section>
      <section class="stack tight" aria-label={`The ${kind}`}>
        <h3>The {kind}</h3>
        <DocumentDiff before={before} after={after} />
      </section>
    </Dialog>
  );
}

// The plan of a write that leaves a document with a given body: a save or a rollback.
import type { JSX } from 'preact';
import { answerOf, api } from '../api/client';
import { bodyOf, dryRun, idOf, readDocument, type Kind, type Stored } from '../api/documents';
import type { Schemas } from '../api/types';
import { same, type JsonObject } from '../json';
import { DraftTests } from '../prompt/draft-tests';
import { DocumentDiff } from '../ui/diff';
import { Effect } from './effect';
import { TokenChange } from './impact';

type DryRun = Schemas['ApplyResult'];

export interface Change extends DryRun {
  readonly kind: Kind;
  /** Null if the document does not exist now. */
  readonly current: Stored | null;
  readonly after: JsonObject;
  readonly tokens?: readonly [before: number, after: number];
  readonly done?: Stored;
}

/** A prompt's text as written, with no values and no blocks. */
async function tokensOf(document: JsonObject | null, signal?: AbortSignal): Promise<number> {
  const prompt = (document?.prompt ?? '') as string;
  const body = { prompt, syntax: 'text', features: { agentInstructionAssistance: { enabled: false } } } as const;
  return (await answerOf(api.POST('/v1/compile', { body, signal }))).tokens;
}

export async function planChange(kind: Kind, after: JsonObject, signal?: AbortSignal): Promise<Change> {
  // The dry run goes first: it checks the id, and nothing that is shown may be older than its revision.
  const result = await dryRun(kind, after, signal);
  const current = await readDocument({ kind, id: idOf(kind, after) }, signal);
  const tokens =
    kind === 'prompt' ? await Promise.all([tokensOf(current, signal), tokensOf(after, signal)]) : undefined;
  const done = current && result.changes.length === 0 && same(bodyOf(current), after) ? current : undefined;
  return { ...result, kind, current, after, tokens, done };
}

export function DocumentChange({ change }: { change: Change }): JSX.Element {
  const { kind, current, after, tokens } = change;
  const labels = Object.keys(current?.meta.labels ?? {});
  return (
    <>
      <Effect effect={change} onlyPrompts={kind === 'prompt'}>
        {tokens && (
          <p>
            The prompt's own text: <TokenChange before={tokens[0]} after={tokens[1]} />
          </p>
        )}
        <p class="muted">
          Requests without a label get this at once.{' '}
          {labels.length > 0 && `Its labels (${labels.join(', ')}) stay where they are, until it is released.`}
        </p>
      </Effect>
      <DraftTests body={after} />
      <section class="stack tight" aria-label={`The ${kind}`}>
        <h3>
          The {kind} {current && <span class="muted">against version {current.meta.version}</span>}
        </h3>
        <DocumentDiff before={current ? bodyOf(current) : undefined} after={after} />
      </section>
    </>
  );
}

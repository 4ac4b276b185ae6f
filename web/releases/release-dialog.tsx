import type { JSX } from 'preact';
import { keyOf, readDocument } from '../api/documents';
import { rehearseRelease, release, type Release } from '../api/labels';
import type { Schemas } from '../api/types';
import { count } from '../format';
import { useIsAdmin } from '../state/session';
import { Notice } from '../ui/states';
import { Effect } from '../write/effect';
import type { Plan } from '../write/use-write';
import { WriteDialog } from '../write/write-dialog';
import { Moves, type Move } from './moves';

/** Each one takes a request, and the rest lie behind "Show more". */
const MOST_LOOKED_UP = 20;

/** Every document in it names its version. */
export interface Proposal {
  readonly title: string;
  readonly action: string;
  readonly release: Release;
  readonly remark?: string;
}

type Planned = Omit<Schemas['ReleaseResult'], 'moves'> & Plan<true> & { moves: Move[] };

/** A release to a share, or the end of one, also moves nothing once everyone has its versions. That is not what was asked. */
async function isLiveForAll({ label, documents, percent = 100 }: Release, signal?: AbortSignal): Promise<boolean> {
  if (percent === 100) return false;
  const isLive = async ({ kind, id = 'site', version }: Release['documents'][number]): Promise<boolean> =>
    (await readDocument({ kind, id }, signal))?.meta.labels[label] === version;
  return !(await Promise.all(documents.slice(0, MOST_LOOKED_UP).map(isLive))).includes(false);
}

async function planRelease(proposed: Release, signal?: AbortSignal): Promise<Planned> {
  const result = await rehearseRelease(proposed, signal);
  if (result.moves.length === 0)
    return { ...result, ...((await isLiveForAll(proposed, signal)) ? { blocked: true } : { done: true }) };
  const withNewest = async (move: Move, at: number): Promise<Move> =>
    move.kind === 'prompt' || (move.from && move.to) || at >= MOST_LOOKED_UP
      ? move
      : { ...move, newest: (await readDocument(move, signal))?.meta.version };
  return { ...result, moves: await Promise.all(result.moves.map(withNewest)) };
}

function whoGetsIt({ label, percent = 100 }: Release, { percentBefore: before, moves }: Planned): string {
  const now = before ? ` Until now, ${before}% do.` : '';
  if (percent === 100) return `Every request for ${label} gets this at once.${now}`;
  const isFirst = moves.some(({ kind, from, to }) => kind === 'prompt' && !(from && to));
  const failing = isFirst ? ' For them, a prompt with no label is an error.' : '';
  if (percent === 0) return `The ${before}% of ${label} who have the new versions get what the others get.${failing}`;
  return `${percent}% of the rollout keys at ${label} get this.${now} The others, and requests without a rolloutKey, do not.${failing}`;
}

export function ReleaseDialog(props: Proposal & { onReleased?: () => void; onClose: () => void }): JSX.Element {
  const { title, action, release: proposed, remark, onReleased, onClose } = props;
  const { label, documents, percent = 100 } = proposed;
  const named = new Set(documents.map(({ kind, id = 'site' }) => keyOf({ kind, id })));
  const outcome =
    percent === 0 ? 'The rollout has ended.' : `Released to ${percent < 100 ? `${percent}% of ` : ''}${label}.`;
  return (
    <WriteDialog<Planned, true>
      title={title}
      action={useIsAdmin() ? action : undefined}
      subject={`${label} ${title}`}
      rehearse={(signal) => planRelease(proposed, signal)}
      commit={(_plan, query) => release(proposed, query).then(() => true)}
      onDone={() => {
        onReleased?.();
        return { message: outcome };
      }}
      onClose={onClose}
    >
      {(plan) => {
        if (plan.blocked)
          return (
            <Notice tone="error">All of {label} has these versions by now. To undo that, take its release back.</Notice>
          );
        const added = plan.moves.filter((move) => !named.has(keyOf(move))).length;
        return (
          <>
            <p>
              {whoGetsIt(proposed, plan)} {remark}
            </p>
            <section class="stack tight" aria-label="Moves">
              <h3>The label moves on {count(plan.moves.length, 'document')}</h3>
              {added > 0 && <p class="hint">That takes in {count(added, 'partial')} which lacked the label.</p>}
              <Moves moves={plan.moves} opened />
            </section>
            <Effect effect={{ ...plan, liveAt: [] }} onlyPrompts={plan.moves.every(({ kind }) => kind === 'prompt')} />
            {plan.tests.length === 0 && <p class="muted">No test was run for this.</p>}
          </>
        );
      }}
    </WriteDialog>
  );
}

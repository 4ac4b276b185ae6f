import type { JSX } from 'preact';
import { listReleases } from '../api/labels';
import type { Schemas } from '../api/types';
import { count } from '../format';
import { useIsAdmin } from '../state/session';
import { usePages } from '../state/use-pages';
import { Card } from '../ui/card';
import { LoadMore, Waiting } from '../ui/states';
import { Written } from '../ui/time';
import { Moves } from './moves';
import type { Proposal } from './release-dialog';

function reachOf({ percent, percentBefore, moves }: Schemas['PastRelease']): string {
  if (percent === 0) return 'Ended a rollout';
  if (moves.every(({ to }) => to === 0)) return 'Removed the label';
  return `To ${percent === 100 ? 'all' : `${percent}%`}${percentBefore ? `, from ${percentBefore}%` : ''}`;
}

function wayBack(label: string, { revision, moves, back }: Schemas['PastRelease']): Proposal {
  const stay = moves.filter(({ from }) => from === 0).length;
  return {
    title: `Take back the release of revision ${revision}?`,
    action: 'Take it back',
    release: { label, documents: back },
    remark: stay > 0 ? `The label stays on the ${count(stay, 'document')} that first got it then.` : undefined,
  };
}

export function PastReleases({
  label,
  propose,
}: {
  label: string;
  propose: (proposal: Proposal) => void;
}): JSX.Element {
  const pages = usePages(label, (cursor, signal) => listReleases(label, cursor, signal));
  const isAdmin = useIsAdmin();
  return (
    <Card title="Past releases">
      {!pages.data && <Waiting query={pages} />}
      {pages.data?.length === 0 && <p class="muted">There have been none.</p>}
      {pages.data?.map((past) => (
        <div key={past.revision} class="ruled" role="group" aria-label={`Revision ${past.revision}`}>
          <div class="card-head">
            <div>
              <strong>{reachOf(past)}</strong> {past.forced && <span class="badge">Forced</span>}
              <p class="hint">
                Revision {past.revision} by{' '}
                <Written meta={{ updatedBy: past.by, updatedAt: past.at, note: past.note }} />
              </p>
            </div>
            {isAdmin && past.back.length > 0 && (
              <button type="button" onClick={() => propose(wayBack(label, past))}>
                Take back…
              </button>
            )}
          </div>
          <Moves moves={past.moves} />
        </div>
      ))}
      <LoadMore pages={pages} />
    </Card>
  );
}

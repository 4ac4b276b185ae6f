import type { JSX } from 'preact';
import { allStandings, type Standing } from '../api/labels';
import { useIsAdmin } from '../state/session';
import { useQuery } from '../state/use-query';
import { Card } from '../ui/card';
import { ErrorNotice } from '../ui/states';
import { Moves } from './moves';
import type { Proposal } from './release-dialog';
import { ShareForm } from './share-form';

interface Props {
  readonly label: string;
  readonly propose: (proposal: Proposal) => void;
}

function Rollout({ label, members, propose }: Props & { members: Standing[] }): JSX.Element {
  const { id: revision, percent: now } = members[0]!.rollout!;
  const moves = members.map(({ kind, id, live = 0, rollout, newest }) => ({
    kind,
    id,
    from: live,
    to: rollout!.version,
    newest: kind === 'prompt' ? undefined : newest.version,
  }));
  const documents = moves.map(({ kind, id, to }) => ({ kind, id, version: to }));
  const to = (percent: number, title: string, action: string): void =>
    propose({ title, action, release: { label, documents, percent } });
  return (
    <Card title={`Rolling out to ${now}%`} hint={`Since revision ${revision}. A caller gets all of these, or none.`}>
      <div class="meter" aria-hidden="true">
        <span style={{ width: `${now}%` }} />
      </div>
      <div>
        <Moves moves={moves} />
      </div>
      {useIsAdmin() && (
        <div class="row end">
          <button type="button" onClick={() => to(0, 'End the rollout?', 'End the rollout')}>
            End it…
          </button>
          <ShareForm
            key={now}
            initial={now}
            action="Change the share…"
            onSubmit={(percent) => to(percent, `Release to ${percent}% of ${label}?`, 'Release')}
          />
          <button type="button" class="primary" onClick={() => to(100, `Release to all of ${label}?`, 'Release')}>
            Finish it…
          </button>
        </div>
      )}
    </Card>
  );
}

export function Rollouts(props: Props): JSX.Element {
  const query = useQuery(props.label, (signal) => allStandings(props.label, { state: 'rollout' }, signal));
  const rollouts = Map.groupBy(query.data ?? [], ({ rollout }) => rollout?.id);
  return (
    <>
      {query.error && <ErrorNotice title="The rollouts are not known" error={query.error} retry={query.retry} />}
      {[...rollouts].map(([id, members]) => (
        <Rollout key={id} {...props} members={members} />
      ))}
    </>
  );
}

import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { bodyOf, findVersions, rollBack, type Address, type Stored } from '../api/documents';
import { Review } from '../config/review';
import { go, hrefOf } from '../state/route';
import { useCanWrite } from '../state/session';
import { useQuery } from '../state/use-query';
import { DocumentDiff, readable } from '../ui/diff';
import { Choice } from '../ui/fields';
import { Empty, Waiting } from '../ui/states';
import { announce } from '../ui/toast';

type View = 'change' | 'current' | 'whole';

export function VersionDetail(props: { address: Address; current?: Stored; version: number }): JSX.Element {
  const { address, current, version } = props;
  const found = useQuery('', (signal) => findVersions(address, [version, version - 1], signal));
  const [view, setView] = useState<View>('change');
  const [reviewing, setReviewing] = useState(false);
  const canWrite = useCanWrite();
  if (!found.data) return <Waiting query={found} />;
  const [body, previous] = found.data.map((stored) => stored && bodyOf(stored));
  if (!body) return <Empty title={`There is no version ${version}`} />;

  const now = current && bodyOf(current);
  const verb = current ? 'Roll back to' : 'Restore';
  const restore = async (): Promise<void> => {
    const { meta } = await rollBack(address, version, current);
    announce(`Version ${version} is back, as version ${meta.version}.`);
    go(hrefOf(address.kind, address.id, 'history'));
  };
  return (
    <section class="card stack" aria-label={`Version ${version}`}>
      <div class="row between">
        <h2>Version {version}</h2>
        {canWrite && version !== current?.meta.version && (
          <button type="button" onClick={() => setReviewing(true)}>
            {verb} this version…
          </button>
        )}
      </div>
      <Choice<View>
        label="Show"
        options={[
          ['change', 'What it changed'],
          ['current', 'Changes since'],
          ['whole', 'All of it'],
        ]}
        value={view}
        onChange={setView}
      />
      {view === 'change' && <DocumentDiff before={previous} after={body} />}
      {view === 'current' && <DocumentDiff before={body} after={now} />}
      {view === 'whole' && <pre class="listing">{readable(body)}</pre>}
      {reviewing && (
        <Review
          title={`${verb} version ${version}?`}
          action={current ? 'Roll back' : 'Restore'}
          kind={address.kind}
          before={now}
          after={body}
          onConfirm={restore}
          onClose={() => setReviewing(false)}
        />
      )}
    </section>
  );
}

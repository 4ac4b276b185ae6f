import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { problemOf } from '../api/client';
import { bodyOf, keyOf, rollBack, type Address, type Stored } from '../api/documents';
import { hrefOf } from '../state/route';
import { useCanWrite } from '../state/session';
import { useVersions } from '../state/use-versions';
import { Card } from '../ui/card';
import { DocumentDiff, readable } from '../ui/diff';
import { Choice } from '../ui/fields';
import { Empty, Waiting } from '../ui/states';
import { Written } from '../ui/time';
import { DocumentChange, planChange } from '../write/document-change';
import { WriteDialog } from '../write/write-dialog';

type View = 'change' | 'current' | 'whole';

interface Rollback {
  readonly to: Stored;
  readonly isDeleted: boolean;
}

function RollbackDialog(props: Rollback & { address: Address; onClose: () => void }): JSX.Element {
  const { address, to, isDeleted, onClose } = props;
  const { version } = to.meta;
  return (
    <WriteDialog
      title={`${isDeleted ? 'Restore' : 'Roll back to'} version ${version}?`}
      action={isDeleted ? 'Restore' : 'Roll back'}
      subject={`roll back ${keyOf(address)}`}
      rehearse={(signal) => planChange(address.kind, bodyOf(to), signal)}
      commit={({ current }, query) => rollBack(address, version, current, query)}
      onDone={({ meta }) => ({
        message: `Version ${version} is back, as version ${meta.version}.`,
        href: hrefOf(address.kind, address.id, 'history'),
      })}
      onClose={onClose}
    >
      {(change) => <DocumentChange change={change} />}
    </WriteDialog>
  );
}

export function VersionDetail(props: { address: Address; current?: Stored; version: number }): JSX.Element {
  const { address, current, version } = props;
  const found = useVersions(address, version, version - 1);
  const [view, setView] = useState<View>('change');
  const [asked, setAsked] = useState<Rollback>();
  const canWrite = useCanWrite();

  const content = (): JSX.Element => {
    if (problemOf(found.error)) return <Empty title={`There is no version ${version}`} />;
    const [stored, previous] = found.data ?? [];
    if (!stored) return <Waiting query={found} />;
    const rollBackButton = canWrite && version !== current?.meta.version && (
      <button type="button" onClick={() => setAsked({ to: stored, isDeleted: !current })}>
        {current ? 'Roll back to' : 'Restore'} this version…
      </button>
    );
    return (
      <Card title={`Version ${version}`} hint={<Written meta={stored.meta} />} aside={rollBackButton}>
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
        {view === 'change' && <DocumentDiff before={previous && bodyOf(previous)} after={bodyOf(stored)} />}
        {view === 'current' && <DocumentDiff before={bodyOf(stored)} after={current && bodyOf(current)} />}
        {view === 'whole' && <pre class="listing">{readable(bodyOf(stored))}</pre>}
      </Card>
    );
  };
  return (
    <>
      {content()}
      {asked && <RollbackDialog {...asked} address={address} onClose={() => setAsked(undefined)} />}
    </>
  );
}

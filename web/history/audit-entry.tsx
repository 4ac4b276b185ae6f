import type { JSX } from 'preact';
import type { Schemas } from '../api/types';
import { hrefOf } from '../state/route';
import { Time } from '../ui/time';

const ACTIONS = { create: 'Created', update: 'Changed', delete: 'Deleted' };

function Subject({ kind, id, version, label, restoredFrom, name, role }: Schemas['AuditEntry']): JSX.Element {
  if (kind === 'key') {
    return (
      <>
        {name}{' '}
        <span class="muted">
          {role} {id}
        </span>
      </>
    );
  }
  if (kind === 'label') {
    if (!label) return <>{id}</>;
    return (
      <>
        <a href={hrefOf(label.kind, label.id, 'history')}>{id}</a>{' '}
        <span class="muted">
          {label.rollout
            ? `${label.rollout.percent}% to version ${label.rollout.version}`
            : label.version && `to version ${label.version}`}
        </span>
      </>
    );
  }
  return (
    <>
      <a href={hrefOf(kind, id, `history=${version}`)}>{id}</a>{' '}
      <span class="muted">
        version {version}
        {restoredFrom && `, from version ${restoredFrom}`}
      </span>
    </>
  );
}

export function AuditEntry(entry: Schemas['AuditEntry']): JSX.Element {
  const { revision, kind, action, restoredFrom, forced, note, by, keyId, at } = entry;
  return (
    <tr>
      <td>{revision}</td>
      <td>
        {restoredFrom ? 'Restored' : ACTIONS[action]} {kind}
      </td>
      <td class="wide">
        <Subject {...entry} /> {forced && <span class="badge">Forced</span>}
        {note && <q class="note">{note}</q>}
      </td>
      <td>
        {by} {keyId && <span class="hint">{keyId}</span>}
      </td>
      <td>
        <Time at={at} />
      </td>
    </tr>
  );
}

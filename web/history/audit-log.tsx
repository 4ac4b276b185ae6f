import type { JSX } from 'preact';
import { answerOf, api } from '../api/client';
import type { Schemas } from '../api/types';
import { hrefOf } from '../state/route';
import { usePages } from '../state/use-pages';
import { LoadMore, Waiting } from '../ui/states';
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

export function AuditLog(): JSX.Element {
  const pages = usePages('', (cursor, signal) =>
    answerOf(api.GET('/v1/changes', { params: { query: { cursor } }, signal })),
  );
  return (
    <article class="document">
      <header>
        <h1>Audit log</h1>
        <p class="muted">Every change to a document, label or key, newest first.</p>
      </header>
      {pages.data ? (
        <div class="card audit">
          <table aria-label="Changes">
            <thead>
              <tr>
                {['Revision', 'Change', 'Of', 'By', 'When'].map((heading) => (
                  <th scope="col">{heading}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {pages.data.map((entry) => (
                <tr>
                  <td>{entry.revision}</td>
                  <td>
                    {entry.restoredFrom ? 'Restored' : ACTIONS[entry.action]} {entry.kind}
                  </td>
                  <td>
                    <Subject {...entry} />
                  </td>
                  <td>
                    {entry.by} {entry.keyId && <span class="muted">{entry.keyId}</span>}
                  </td>
                  <td>
                    <Time at={entry.at} />
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
          <LoadMore pages={pages} />
        </div>
      ) : (
        <Waiting query={pages} />
      )}
    </article>
  );
}

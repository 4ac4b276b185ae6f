import type { JSX } from 'preact';
import { problemOf } from '../api/client';
import { listVersions, type Address, type Stored } from '../api/documents';
import { hrefOf } from '../state/route';
import { usePages } from '../state/use-pages';
import { Empty, LoadMore, Waiting } from '../ui/states';
import { Time } from '../ui/time';
import { Labels } from './labels';
import { VersionDetail } from './version-detail';

interface Props {
  readonly address: Address;
  /** Undefined for a document that is deleted. */
  readonly current?: Stored;
  /** The version to show; 0 for the newest. */
  readonly version: number;
}

export function Versions({ address, current, version }: Props): JSX.Element {
  const pages = usePages(address.id, (cursor, signal) => listVersions(address, cursor, signal));
  if (problemOf(pages.error)?.code === 'not_found') return <Empty title={`This ${address.kind} has never existed`} />;
  if (!pages.data) return <Waiting query={pages} />;
  const shown = version || (pages.data[0] as Stored).meta.version;
  const labels = Object.entries(current?.meta.labels ?? {});
  return (
    <div class="stack roomy">
      {address.kind === 'prompt' && current && <Labels name={address.id} current={current} version={shown} />}
      <div class="versions">
        <nav aria-label="Versions">
          {pages.data.map(({ meta }) => (
            <a
              key={meta.version}
              class="item"
              href={hrefOf(address.kind, address.id, `history=${meta.version}`)}
              aria-current={meta.version === shown}
            >
              <span class="row">
                <strong>Version {meta.version}</strong>
                {meta.version === current?.meta.version && <span class="badge">Current</span>}
                {labels.map(([label, target]) => target === meta.version && <span class="badge accent">{label}</span>)}
              </span>
              <span class="muted">
                {meta.updatedBy}, <Time at={meta.updatedAt} />
              </span>
            </a>
          ))}
          <LoadMore pages={pages} />
        </nav>
        <VersionDetail key={shown} address={address} current={current} version={shown} />
      </div>
    </div>
  );
}

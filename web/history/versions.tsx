import type { JSX } from 'preact';
import { problemOf } from '../api/client';
import { listVersions, type Address } from '../api/documents';
import { hrefOf } from '../state/route';
import { usePages } from '../state/use-pages';
import { Empty, LoadMore, Waiting } from '../ui/states';
import { Written } from '../ui/time';
import { Labels } from './labels';
import { VersionDetail } from './version-detail';

interface Props {
  readonly address: Address;
  /** False for a document that is deleted. */
  readonly exists: boolean;
  /** The version to show; 0 for the newest. */
  readonly version: number;
}

export function Versions({ address, exists, version }: Props): JSX.Element {
  const pages = usePages(address.id, (cursor, signal) => listVersions(address, cursor, signal));
  if (problemOf(pages.error)?.code === 'not_found') return <Empty title={`This ${address.kind} has never existed`} />;
  // The current version and the labels come from the same answer as the list, so they cannot disagree with it.
  const newest = pages.data?.[0];
  if (!newest) return <Waiting query={pages} />;
  const current = exists ? newest : undefined;
  const shown = version || newest.meta.version;
  const { labels, rollouts = {} } = newest.meta;
  return (
    <div class="stack roomy">
      {current && <Labels address={address} meta={current.meta} version={shown} />}
      <div class="versions">
        <nav aria-label="Versions">
          {pages.data?.map(({ meta }) => (
            <a
              key={meta.version}
              class="item"
              href={hrefOf(address.kind, address.id, `history=${meta.version}`)}
              aria-current={meta.version === shown}
            >
              <span class="row">
                <strong>Version {meta.version}</strong>
                {meta.version === current?.meta.version && <span class="badge">Current</span>}
                {Object.entries(labels).map(
                  ([label, target]) => target === meta.version && <span class="badge accent">{label}</span>,
                )}
                {Object.entries(rollouts).map(
                  ([label, candidate]) =>
                    candidate.version === meta.version && (
                      <span class="badge accent">
                        {candidate.percent}% of {label}
                      </span>
                    ),
                )}
              </span>
              <span class="muted">
                <Written meta={meta} />
              </span>
            </a>
          ))}
          <LoadMore pages={pages} />
        </nav>
        <VersionDetail address={address} current={current} version={shown} />
      </div>
    </div>
  );
}

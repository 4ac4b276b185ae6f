import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { count } from '../format';
import { useIsAdmin } from '../state/session';
import { PastReleases } from './past-releases';
import { PickedList, usePicks } from './picks';
import { ReleaseDialog, type Proposal } from './release-dialog';
import { Rollouts } from './rollouts';
import { ShareForm } from './share-form';
import { Standings } from './standings';

const FIRST_SHARE = 10;

export function LabelPage({ label }: { label: string }): JSX.Element {
  const [q, setQ] = useState('');
  const [proposal, setProposal] = useState<Proposal & { onReleased?: () => void }>();
  const isAdmin = useIsAdmin();
  const picks = usePicks(label);
  const { all, clear } = picks;
  const propose = (percent: number): void =>
    setProposal({
      title: `Release to ${percent === 100 ? 'all' : `${percent}%`} of ${label}?`,
      action: 'Release',
      release: { label, documents: [...all.values()], percent },
      onReleased: clear,
    });
  return (
    <article class="document">
      <header class="row between">
        <div>
          <h1>{label}</h1>
          <p class="muted">What requests with this label get, and what they do not get yet.</p>
        </div>
        <input
          type="search"
          aria-label="Search documents"
          placeholder="Search documents"
          value={q}
          onInput={(event) => setQ(event.currentTarget.value)}
        />
      </header>
      <Rollouts label={label} propose={setProposal} />
      <Standings label={label} state="waiting" q={q} picks={picks} />
      <Standings label={label} state="current" q={q} />
      <Standings label={label} state="unlabelled" q={q} picks={picks} />
      {all.size > 0 && <PickedList picks={picks} />}
      <PastReleases label={label} propose={setProposal} />
      <footer class="save-bar row">
        <span class="muted" role="status">
          {all.size > 0 ? `${count(all.size, 'document')} picked` : 'Pick the documents to release.'}
        </span>
        {all.size > 0 && (
          <>
            {isAdmin && <ShareForm initial={FIRST_SHARE} action="Release to a share…" onSubmit={propose} />}
            <button type="button" onClick={clear}>
              Clear
            </button>
            <button type="button" class="primary" onClick={() => propose(100)}>
              {isAdmin ? 'Release to all…' : 'Show the impact…'}
            </button>
          </>
        )}
      </footer>
      {proposal && <ReleaseDialog {...proposal} onClose={() => setProposal(undefined)} />}
    </article>
  );
}

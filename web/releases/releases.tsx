import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { listLabels } from '../api/labels';
import { count } from '../format';
import { amend, go, hrefOf } from '../state/route';
import { useQuery } from '../state/use-query';
import { LabelForm } from '../ui/label-form';
import { Empty, Waiting } from '../ui/states';
import { LabelPage } from './label-page';

const USUAL_LABEL = 'production';

export function Releases({ label }: { label: string }): JSX.Element {
  const labels = useQuery('', listLabels);
  const usual = labels.data?.find(({ name }) => name === USUAL_LABEL) ?? labels.data?.[0];
  useLayoutEffect(() => {
    if (!label && usual) amend(hrefOf('release', usual.name));
  });
  return (
    <div class="documents">
      <aside class="document-list">
        <LabelForm key={label} action="Open" onSubmit={(name) => go(hrefOf('release', name))} />
        <nav aria-label="All labels">
          {!labels.data && <Waiting query={labels} />}
          {labels.data?.map(({ name, documents }) => (
            <a key={name} class="item" href={hrefOf('release', name)} aria-current={name === label}>
              <strong>{name}</strong>
              <span class="muted">{count(documents, 'document')}</span>
            </a>
          ))}
        </nav>
      </aside>
      {label && <LabelPage key={label} label={label} />}
      {!label && labels.data && !usual && (
        <Empty title="Nothing has been released yet">
          A backend asks for a label, and gets the versions that were released to it. Begin with{' '}
          <a href={hrefOf('release', USUAL_LABEL)}>{USUAL_LABEL}</a>.
        </Empty>
      )}
    </div>
  );
}

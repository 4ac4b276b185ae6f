import type { JSX } from 'preact';
import { keyOf } from '../api/documents';
import { allStandings, listStandings, type Standing } from '../api/labels';
import { useAction } from '../state/use-action';
import { usePages } from '../state/use-pages';
import { Card } from '../ui/card';
import { DocumentLink } from '../ui/document-link';
import { SelectField, type Options } from '../ui/fields';
import { ErrorNotice, LoadMore, Waiting } from '../ui/states';
import { Written } from '../ui/time';
import type { Picked, Picks } from './picks';

const SECTIONS = {
  waiting: { title: 'Waiting', hint: 'An older version is live.', none: 'Nothing is waiting.' },
  current: { title: 'Live and up to date', hint: 'The newest version is live.', none: 'Nothing.' },
  unlabelled: {
    title: 'Without the label',
    hint: 'Such a prompt is not served here. Of the site, an app or a tag, each edit is live at once.',
    none: 'Every document has the label.',
  },
};

function newestOf({ kind, id, newest }: Standing): Picked {
  return { kind, id, version: newest.version };
}

function versionOptions({ live, newest }: Standing, picked: number): Options<number> {
  const versions = new Set([newest.version, ...Object.values(newest.labels).filter((each) => each !== live), picked]);
  return [...versions]
    .sort((a, b) => b - a)
    .map((version) => {
      const labels = Object.keys(newest.labels).filter((label) => newest.labels[label] === version);
      const names = [...(version === newest.version ? ['newest'] : []), ...labels];
      return [version, `Version ${version}${names.length > 0 ? ` (${names.join(', ')})` : ''}`];
    });
}

function Row({ standing, picks }: { standing: Standing; picks?: Picks }): JSX.Element {
  const { kind, id, live, newest } = standing;
  const picked = picks?.all.get(keyOf(standing));
  return (
    <li class="standing">
      {picks && (
        <input
          type="checkbox"
          aria-label={`Pick ${kind} ${id}`}
          checked={!!picked}
          onChange={() => (picked ? picks.remove(standing) : picks.add([newestOf(standing)]))}
        />
      )}
      <div>
        <DocumentLink kind={kind} id={id} query="history" />{' '}
        {live && <span class="badge accent">Live: version {live}</span>}
        <p class="hint">
          Version {newest.version} by <Written meta={newest} />
        </p>
      </div>
      {picked && (
        <SelectField
          label={`Version of ${id}`}
          hideLabel
          options={versionOptions(standing, picked.version)}
          value={picked.version}
          onChange={(version) => picks?.add([{ kind, id, version }])}
        />
      )}
    </li>
  );
}

interface Props {
  readonly label: string;
  readonly state: keyof typeof SECTIONS;
  readonly q: string;
  readonly picks?: Picks;
}

export function Standings({ label, state, q, picks }: Props): JSX.Element {
  const { title, hint, none } = SECTIONS[state];
  const pages = usePages(q, (cursor, signal) => listStandings(label, { state, q, cursor, limit: 20 }, signal), {
    typed: true,
  });
  const pickingAll = useAction();
  const pickAll = async (): Promise<void> => {
    const all = await allStandings(label, { state, q });
    picks?.add(all.filter((each) => !picks.all.has(keyOf(each))).map(newestOf));
  };
  const aside = picks && !!pages.data?.length && (
    <button type="button" onClick={() => pickingAll.run(pickAll)}>
      Pick all
    </button>
  );
  return (
    <Card title={title} hint={hint} aside={aside}>
      {pickingAll.error && <ErrorNotice error={pickingAll.error} />}
      {!pages.data && <Waiting query={pages} />}
      {pages.data?.length === 0 && <p class="muted">{q ? 'Nothing matches.' : none}</p>}
      {!!pages.data?.length && (
        <ul aria-busy={pages.pending}>
          {pages.data.map((standing) => (
            <Row key={keyOf(standing)} standing={standing} picks={picks} />
          ))}
        </ul>
      )}
      <LoadMore pages={pages} />
    </Card>
  );
}

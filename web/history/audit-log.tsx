import type { JSX } from 'preact';
import { answerOf, api } from '../api/client';
import type { Schemas } from '../api/types';
import { amend } from '../state/route';
import { useKeptScroll } from '../state/use-kept-scroll';
import { useQuery } from '../state/use-query';
import { SelectField, TextField, type Options } from '../ui/fields';
import { Empty, Waiting } from '../ui/states';
import { AuditEntry } from './audit-entry';

const KINDS: Options<Schemas['Kind'] | undefined> = [
  [undefined, 'Any'],
  ['prompt', 'Prompts'],
  ['tag', 'Tags'],
  ['app', 'Apps'],
  ['site', 'The site'],
  ['label', 'Labels'],
  ['key', 'Keys'],
];

/** The filters and the page are in the address, so that Back, a reload and a link all keep them. */
interface Place {
  readonly kind?: Schemas['Kind'];
  readonly id?: string;
  readonly by?: string;
  readonly cursor?: string;
}

function addressOf(place: Place): string {
  const query = new URLSearchParams(Object.entries(place).filter(([, value]) => value)).toString();
  return `#/audit${query && `?${query}`}`;
}

export function AuditLog({ query }: { query: URLSearchParams }): JSX.Element {
  const { cursor, ...filters } = Object.fromEntries(query) as Place;
  const { kind, id, by } = filters;
  const asked = { kind, id: id?.trim() || undefined, by: by?.trim() || undefined, cursor };
  const page = useQuery(
    JSON.stringify(asked),
    (signal) => answerOf(api.GET('/v1/changes', { params: { query: asked }, signal })),
    { typed: true },
  );
  useKeptScroll(!page.pending);
  const filter = (change: Place): void => amend(addressOf({ ...filters, ...change }));

  const content = (): JSX.Element => {
    if (!page.data) return <Waiting query={page} />;
    if (page.data.items.length === 0)
      return <Empty title="No change matches">An id or a name must be given in full.</Empty>;
    return (
      <div class="card audit" aria-busy={page.pending}>
        <table aria-label="Changes">
          <thead>
            <tr>
              {['Revision', 'Change', 'Of', 'By', 'When'].map((heading) => (
                <th scope="col">{heading}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {page.data.items.map((entry) => (
              <AuditEntry key={`${entry.revision} ${entry.kind} ${entry.id}`} {...entry} />
            ))}
          </tbody>
        </table>
      </div>
    );
  };
  return (
    <article class="document">
      <header>
        <h1>Audit log</h1>
        <p class="muted">Every change to a document, label or key, newest first.</p>
      </header>
      <div class="columns" role="search">
        <SelectField label="Kind" options={KINDS} value={kind} onChange={(next) => filter({ kind: next })} />
        <TextField
          label="Id"
          placeholder="Such as builtin/chart"
          value={id}
          onChange={(next) => filter({ id: next })}
        />
        <TextField label="By" placeholder="The name of a key" value={by} onChange={(next) => filter({ by: next })} />
      </div>
      {content()}
      <nav class="row" aria-label="Pages">
        {cursor && (
          <a class="button" href={addressOf(filters)}>
            Newest
          </a>
        )}
        {page.data?.nextCursor && !page.pending && (
          <a class="button" href={addressOf({ ...filters, cursor: page.data.nextCursor })}>
            Older
          </a>
        )}
      </nav>
    </article>
  );
}

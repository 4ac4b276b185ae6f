import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Schemas } from '../api/types';
import { count, number, signed } from '../format';
import { Diff } from '../ui/diff';
import { Fold } from '../ui/fold';
import { Some } from '../ui/some';

const NAMES_IN_SUMMARY = 3;

interface Group {
  readonly apps: string[];
  readonly first: Schemas['Impact'];
  readonly hunks: string;
}

function nameOf({ chatAppId, prompt, label }: Schemas['Impact']): string {
  return `${chatAppId ?? `prompt ${prompt}`}${label ? ` at ${label}` : ''}`;
}

/** Thousands of apps often change in the same way, and are then one entry. The largest group comes first. */
function groupsOf(impact: readonly Schemas['Impact'][]): Group[] {
  const groups = new Map<string, Group>();
  for (const app of impact) {
    const hunks = app.diff.slice(app.diff.indexOf('@@'), -1);
    const key = `${app.tokensBefore} ${app.tokensAfter} ${hunks}`;
    const group = groups.get(key) ?? { apps: [], first: app, hunks };
    group.apps.push(nameOf(app));
    groups.set(key, group);
  }
  return [...groups.values()].sort((a, b) => b.apps.length - a.apps.length);
}

export function TokenChange({ before, after }: { before: number; after: number }): JSX.Element {
  return (
    <span class="token-change">
      {number(before)} → {count(after, 'token')} <strong>({signed(after - before)})</strong>
    </span>
  );
}

function GroupEntry({ group: { apps, first, hunks }, opened }: { group: Group; opened: boolean }): JSX.Element {
  const others = apps.length - NAMES_IN_SUMMARY;
  const summary = (
    <>
      <strong>{apps.slice(0, NAMES_IN_SUMMARY).join(', ')}</strong> {others > 0 && `and ${number(others)} more`}{' '}
      <TokenChange before={first.tokensBefore} after={first.tokensAfter} />
    </>
  );
  return (
    <Fold summary={summary} opened={opened}>
      {others > 0 && (
        <p class="names hint" tabIndex={0}>
          {apps.join(', ')}
        </p>
      )}
      {first.diffOmitted ? (
        <p class="muted">The dry run is too large to hold this diff.</p>
      ) : (
        <Diff lines={hunks.split('\n')} />
      )}
    </Fold>
  );
}

function headingOf(impact: readonly Schemas['Impact'][]): string {
  const apps = new Set(impact.flatMap(({ chatAppId }) => chatAppId ?? [])).size;
  const prompts = new Set(impact.flatMap(({ prompt }) => prompt ?? [])).size;
  const through = `${count(prompts, 'prompt')} ${prompts === 1 ? 'changes' : 'change'} through a partial or a tag`;
  if (apps === 0) return prompts === 0 ? "No app's blocks change" : through;
  return `The blocks of ${count(apps, 'app')} change${prompts === 0 ? '' : `, and ${through}`}`;
}

export function Impact({ impact }: { impact: readonly Schemas['Impact'][] }): JSX.Element {
  const groups = useMemo(() => groupsOf(impact), [impact]);
  return (
    <>
      <h3>{headingOf(impact)}</h3>
      <Some items={groups}>
        {(group, at) => <GroupEntry key={nameOf(group.first)} group={group} opened={at === 0} />}
      </Some>
    </>
  );
}

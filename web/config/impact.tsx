import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Schemas } from '../api/types';
import { count, number, signed } from '../format';
import { Diff } from '../ui/diff';

const GROUPS_AT_ONCE = 20;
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
  const [open, setOpen] = useState(opened);
  const others = apps.length - NAMES_IN_SUMMARY;
  return (
    <details class="impact" open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <strong>{apps.slice(0, NAMES_IN_SUMMARY).join(', ')}</strong> {others > 0 && `and ${number(others)} more`}{' '}
        <TokenChange before={first.tokensBefore} after={first.tokensAfter} />
      </summary>
      {open && (
        <div class="stack tight">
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
        </div>
      )}
    </details>
  );
}

export function Impact({ impact }: { impact: readonly Schemas['Impact'][] }): JSX.Element {
  const groups = useMemo(() => groupsOf(impact), [impact]);
  const [shown, setShown] = useState(GROUPS_AT_ONCE);
  const apps = new Set(impact.flatMap(({ chatAppId }) => chatAppId ?? [])).size;
  return (
    <>
      <h3>{apps > 0 ? `The blocks of ${count(apps, 'app')} change` : "No app's blocks change"}</h3>
      {groups.slice(0, shown).map((group, at) => (
        <GroupEntry key={nameOf(group.first)} group={group} opened={at === 0} />
      ))}
      {shown < groups.length && (
        <button type="button" onClick={() => setShown(shown + GROUPS_AT_ONCE * 5)}>
          Show more ({number(groups.length - shown)} left)
        </button>
      )}
    </>
  );
}

import type { JSX } from 'preact';
import { bodyOf, keyOf } from '../api/documents';
import type { Schemas } from '../api/types';
import { useVersions } from '../state/use-versions';
import { DocumentDiff } from '../ui/diff';
import { Fold } from '../ui/fold';
import { Some } from '../ui/some';
import { Waiting } from '../ui/states';

const MOST_OPENED = 3;

export type Move = Schemas['Move'] & {
  /** What callers get of a site, app or tag while it lacks the label. */
  readonly newest?: number;
};

function MoveDiff({ kind, id, from, to, newest = 0 }: Move): JSX.Element {
  const found = useVersions({ kind, id }, from || newest, to || newest);
  const [before, after] = found.data?.map((stored) => stored && bodyOf(stored)) ?? [];
  return found.data ? <DocumentDiff before={before} after={after} /> : <Waiting query={found} />;
}

export function Moves({ moves, opened }: { moves: readonly Move[]; opened?: boolean }): JSX.Element {
  const side = (version: number, newest?: number): string =>
    version ? `version ${version}` : `no label${newest ? ` (so the newest, version ${newest})` : ''}`;
  return (
    <Some items={moves} first={opened ? 20 : 5}>
      {(move, at) => {
        const { kind, id, from, to, newest } = move;
        const summary = (
          <>
            {kind !== 'site' && <span class="muted">{kind} </span>}
            <strong>{id}</strong> from {side(from, newest)} to {side(to, newest)}{' '}
            {to > 0 && to < (from || (newest ?? 0)) && <span class="badge">Goes back</span>}
          </>
        );
        return (
          <Fold key={keyOf(move)} summary={summary} opened={opened && at < MOST_OPENED}>
            <MoveDiff {...move} />
          </Fold>
        );
      }}
    </Some>
  );
}

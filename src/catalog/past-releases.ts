import type { Page, PageQuery } from '../../schemas/common.js';
import type { LabelRecord, PastRelease } from '../../schemas/releases.js';
import type { Change } from '../store/change.js';
import { pageOfMatches } from './read/paging.js';
import type { Past } from './read/past.js';
import { parseLabelId } from './read/pointers.js';
import { movesOf } from './write/moves.js';

/** A release is never split, so a page ends with the one that reaches this. */
const MOVES_PER_PAGE = 1000;

type LabelChange = Change<'label'>;

/** What each write has done to a label, newest first. */
export async function listReleases(
  past: Past,
  label: string,
  query: PageQuery,
  signal: AbortSignal,
): Promise<Page<PastRelease>> {
  const page = await pageOfMatches(
    query,
    (upTo, limit) => past.read((changeLog) => changeLog.releases(label, upTo, limit), signal),
    ({ revision }) => revision,
    ({ moves }) => moves / MOVES_PER_PAGE,
  );
  const [newest, oldest] = [page.items[0], page.items.at(-1)];
  if (!newest || !oldest) return { items: [] };
  const changes = await past.read((changeLog) => changeLog.moves(label, oldest.revision, newest.revision), signal);

  const ofRevision = new Map(page.items.map(({ revision }) => [revision, [] as LabelChange[]]));
  const [last, before] = [new Map<string, LabelRecord | undefined>(), new Map<Change, LabelRecord | undefined>()];
  for (const change of changes) {
    before.set(change, last.get(change.id));
    last.set(change.id, change.body ?? undefined);
    ofRevision.get(change.revision)?.push(change);
  }
  return { ...page, items: [...ofRevision.values()].map((own) => releaseOf(own, (change) => before.get(change))) };
}

function releaseOf(changes: LabelChange[], bodyBefore: (change: Change) => LabelRecord | undefined): PastRelease {
  const [{ revision, at, by, note, forced, body }] = changes as [LabelChange];
  const forAll = changes.filter((change) => change.body?.version !== bodyBefore(change)?.version);
  const percent = body?.rollout?.percent ?? (forAll.length > 0 ? 100 : 0);
  const back = forAll.flatMap((change) => {
    const [{ kind, id }, version] = [parseLabelId(change.id), bodyBefore(change)?.version];
    return version ? [{ kind, id, version, from: change.body?.version ?? 0 }] : [];
  });
  return { revision, at, by, note, forced, percent, ...movesOf(changes, bodyBefore), back };
}

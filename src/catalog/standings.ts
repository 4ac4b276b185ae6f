import type { Page, PageQuery } from '../../schemas/common.js';
import type { Standing, StandingQuery } from '../../schemas/releases.js';
import { matcherOf, present } from './documents.js';
import { existing } from './read/kinds.js';
import { mapPage, pageByKey } from './read/paging.js';
import type { Pointer } from './read/pointers.js';
import type { Snapshot } from './read/snapshot.js';

const KINDS = ['prompt', 'site', 'tag', 'app'] as const;

export function listLabels(snapshot: Snapshot, query: PageQuery): Page<{ name: string; documents: number }> {
  const labels = [...snapshot.labels].map(([name, pointers]) => ({
    name,
    documents: Object.values(pointers).reduce((sum, { size }) => sum + size, 0),
  }));
  return pageByKey(labels, ({ name }) => name, query);
}

function stateOf(pointer: Pointer | undefined, newest: number): Standing['state'] {
  if (!pointer) return 'unlabelled';
  if (pointer.body.rollout) return 'rollout';
  return pointer.body.version === newest ? 'current' : 'waiting';
}

/** Where each document stands at a label. Prompts come first, and apps, which can be thousands, last. */
export function listStandings(snapshot: Snapshot, label: string, query: StandingQuery): Page<Standing> {
  const [pointers, isMatch] = [snapshot.pointersOf(label), matcherOf(query)];
  const matches = KINDS.flatMap((kind, rank) =>
    snapshot.all(kind).flatMap((newest) => {
      const state = stateOf(pointers[kind].get(newest.id), newest.version);
      const isWanted = (query.state ?? state) === state && isMatch(newest);
      return isWanted ? [{ rank, kind, id: newest.id, state }] : [];
    }),
  );
  return mapPage(
    pageByKey(matches, ({ rank, id }) => `${rank} ${id}`, query),
    ({ kind, id, state }) => {
      const { version: live, rollout } = pointers[kind].get(id)?.body ?? {};
      return { kind, id, state, live, rollout, newest: present(existing(snapshot, kind, id), snapshot).meta };
    },
  );
}

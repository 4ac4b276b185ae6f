import { isDeepStrictEqual } from 'node:util';
import { DocumentKind, type DocumentRef, type Site, type Tag } from '../../../schemas/documents.js';
import { tagId } from '../../../schemas/features.js';
import { COST, spend } from '../../capacity/effort.js';
import { isGlobal } from '../../compiler/plan/tag-set.js';
import { parseLabelId, rolloutsOf } from '../read/pointers.js';
import { mixesOf, sideIn } from '../read/sides.js';
import type { Snapshot } from '../read/snapshot.js';
import { View } from '../read/view.js';

/** A group of callers: their label, and the rollouts whose candidates they get before a write and after it. */
export interface Callers {
  readonly label: string | undefined;
  readonly mixBefore: readonly number[];
  readonly mix: readonly number[];
}

/** What a write does to one group of callers. Every check, test and report of a write starts from these. */
export interface Shift {
  readonly callers: Callers;
  readonly before: View;
  readonly after: View;
  /** The ids of the documents of which they get another version, or none. */
  readonly changed: { readonly [K in DocumentKind]: ReadonlySet<string> };
  /** They leave a rollout, for what the other callers of their label get. That needs no check of its own. */
  readonly retreats: boolean;
}

export function viewsOf({ label, mixBefore, mix }: Callers, before: Snapshot, after: Snapshot): [View, View] {
  return [new View(before, label, sideIn(mixBefore)), new View(after, label, sideIn(mix))];
}

/** One for each group whose view changes, those without a label first. It gives undefined where it may pause. */
export function* shiftsOf(old: Snapshot, next: Snapshot): Generator<Shift | undefined> {
  const edited = DocumentKind.options.flatMap((kind) => touched(old, next, kind).map((id) => ({ kind, id })));
  const moved = new Map<string, DocumentRef[]>();
  for (const pointer of touched(old, next, 'label').map(parseLabelId)) {
    if (!moved.get(pointer.label)?.push(pointer)) moved.set(pointer.label, [pointer]);
  }
  // A draft of a prompt reaches no label.
  const reachingLabels = edited.filter(({ kind }) => kind !== 'prompt');
  const labels = new Set([...moved.keys(), ...(reachingLabels.length > 0 ? next.labels.keys() : [])]);

  for (const label of [undefined, ...[...labels].sort()]) {
    const suspects = label === undefined ? edited : [...reachingLabels, ...(moved.get(label) ?? [])];
    for (const callers of callersOf(label, old, next)) {
      const [before, after] = viewsOf(callers, old, next);
      spend(suspects.length * COST.step);
      const changed = {
        site: new Set<string>(),
        tag: new Set<string>(),
        app: new Set<string>(),
        prompt: new Set<string>(),
      };
      for (const ref of suspects) if (differs(ref, before, after)) changed[ref.kind].add(ref.id);
      const retreats = callers.mixBefore.some((id) => !callers.mix.includes(id));
      yield Object.values(changed).some(({ size }) => size > 0)
        ? { callers, before, after, changed, retreats }
        : undefined;
    }
  }
}

/** A restored history takes the place of another, whose records can be missing from it. */
function touched({ records: old }: Snapshot, { records: next }: Snapshot, kind: DocumentKind | 'label'): string[] {
  if (old[kind] === next[kind]) return [];
  spend((old[kind].size + next[kind].size) * COST.step);
  const gone = [...old[kind].keys()].filter((id) => !next[kind].has(id));
  return [...gone, ...[...next[kind].keys()].filter((id) => old[kind].get(id) !== next[kind].get(id))];
}

function callersOf(label: string | undefined, old: Snapshot, next: Snapshot): Callers[] {
  if (label === undefined) return [{ label, mixBefore: [], mix: [] }];
  const [was, is] = [rolloutsOf(old.pointersOf(label)), rolloutsOf(next.pointersOf(label))];
  const growth = (id: number): number => (is.get(id) ?? 0) - (was.get(id) ?? 0);
  return [
    // Where a rollout grows, those who join it are the ones for whom something changes.
    ...mixesOf(is).map((mix) => ({ label, mixBefore: mix.filter((id) => growth(id) <= 0), mix })),
    ...[...was.keys()].filter((id) => growth(id) < 0).map((id) => ({ label, mixBefore: [id], mix: [] })),
  ];
}

function differs({ kind, id }: DocumentRef, before: View, after: View): boolean {
  const [old, next] = [before.version(kind, id), after.version(kind, id)];
  // A restored history replaces a store's first revision, with other documents under the same numbers.
  return old?.version !== next?.version || (old?.revision === 1 && !isDeepStrictEqual(old.body, next?.body));
}

/** Whether the blocks of every app may differ, and those of the site alone. */
export function reachesAllApps({ before, after, changed }: Shift): boolean {
  const isGlobalIn = ({ tags }: View, id: string): boolean => tags.has(id) && isGlobal(tags.get(id) as Tag);
  return (
    changed.site.size > 0 ||
    enablesAny(after.site, changed.tag) ||
    [...changed.tag].some((id) => isGlobalIn(before, id) || isGlobalIn(after, id))
  );
}

/** The apps whose blocks may differ, in order. */
export function appsReached(shift: Shift): string[] {
  const { after, changed } = shift;
  const reachesAll = reachesAllApps(shift);
  const others = reachesAll || changed.tag.size > 0 ? [...after.snapshot.records.app.keys()] : [];
  spend(others.length * COST.validatedValue);
  const reached = others.filter((id) => reachesAll || enablesAny(after.app(id), changed.tag));
  return [...new Set([...changed.app, ...reached])].sort();
}

function enablesAny(layer: Site | undefined, tagIds: ReadonlySet<string>): boolean {
  return layer?.features?.tags?.tagsEnabled?.some((ref) => tagIds.has(tagId(ref))) ?? false;
}

import type { DocumentKind, DocumentRef } from '../../../schemas/documents.js';
import { memoize } from '../../memoize.js';
import { isVersion, type Change, type Version } from '../../store/change.js';

/** One label on one document. */
export type Pointer = Version<'label'>;

/** All that have one label, by the kind and id of their document. */
export type Pointers = { readonly [K in DocumentKind]: ReadonlyMap<string, Pointer> };

export const NO_POINTERS: Pointers = { site: new Map(), tag: new Map(), app: new Map(), prompt: new Map() };

/** The change log's SQL reads these too. */
export function labelId({ kind, id }: DocumentRef, label: string): string {
  return `${kind === 'prompt' ? '' : `${kind}:`}${id}/${label}`;
}

export function parseLabelId(text: string): DocumentRef & { label: string } {
  const [colon, slash] = [text.indexOf(':'), text.lastIndexOf('/')];
  const kind = colon === -1 ? 'prompt' : (text.slice(0, colon) as DocumentKind);
  return { kind, id: text.slice(colon + 1, slash), label: text.slice(slash + 1) };
}

/** By label. The maps that the changes leave alone keep their identity. */
export function advancePointers(
  labels: ReadonlyMap<string, Pointers>,
  changes: readonly Change<'label'>[],
): ReadonlyMap<string, Pointers> {
  if (changes.length === 0) return labels;
  const copies = new Map<string, Partial<Record<DocumentKind, Map<string, Pointer>>>>();
  for (const change of changes) {
    const { kind, id, label } = parseLabelId(change.id);
    const copy = copies.get(label) ?? {};
    copies.set(label, copy);
    const pointers = (copy[kind] ??= new Map(labels.get(label)?.[kind]));
    if (isVersion(change)) pointers.set(id, change);
    else pointers.delete(id);
  }
  const next = new Map(labels);
  for (const [label, copy] of copies) {
    const pointers: Pointers = { ...(labels.get(label) ?? NO_POINTERS), ...copy };
    if (Object.values(pointers).some(({ size }) => size > 0)) next.set(label, pointers);
    else next.delete(label);
  }
  return next;
}

/** Otherwise every app has the blocks of the newest versions. */
export function canChangeBlocks({ site, tag, app }: Pointers): boolean {
  return site.size + tag.size + app.size > 0;
}

/** The percent of each rollout among the pointers of one kind, by its id. */
export const rolloutsAmong = memoize((pointers: ReadonlyMap<string, Pointer>): ReadonlyMap<number, number> => {
  const percents = new Map<number, number>();
  for (const { body } of pointers.values()) if (body.rollout) percents.set(body.rollout.id, body.rollout.percent);
  return percents;
});

export const rolloutsOf = memoize(
  (pointers: Pointers): ReadonlyMap<number, number> =>
    new Map(Object.values(pointers).flatMap((ofKind) => [...rolloutsAmong(ofKind)])),
);

export function membersOf(rolloutId: number, pointers: Pointers): Pointer[] {
  return Object.values(pointers).flatMap((ofKind) =>
    [...ofKind.values()].filter(({ body }) => body.rollout?.id === rolloutId),
  );
}

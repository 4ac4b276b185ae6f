import type { DocumentKind, DocumentRef, Prompt, Site, User } from '../../../schemas/documents.js';
import { tagId } from '../../../schemas/features.js';
import { mapInSlices } from '../../capacity/slices.js';
import { checkUses, usesIn, usesInPhases, type TagUse } from '../../compiler/plan/tag-decisions.js';
import { Problem } from '../../problem.js';
import type { Bodies, Change } from '../../store/change.js';
import { partialsReached } from '../read/includes.js';
import { describeDocument, keyOf } from '../read/kinds.js';
import { parseLabelId } from '../read/pointers.js';
import type { Snapshot } from '../read/snapshot.js';
import { View } from '../read/view.js';

const MOST_NAMED = 20;

/** A document stands for its own body, and a label for those that it points to. */
type Referrer = Pick<Change, 'kind' | 'id' | 'body' | 'target' | 'candidate'>;

function bodiesOf<K extends DocumentKind>(wanted: K, { kind, id, body, target, candidate }: Referrer): Bodies[K][] {
  if ((kind === 'label' ? parseLabelId(id).kind : kind) !== wanted) return [];
  return (kind === 'label' ? [target?.body, candidate?.body] : [body]).filter((each) => each != null) as Bodies[K][];
}

export function tagsOfLayer(layer: Site | undefined): TagUse[] {
  return usesIn(layer?.features?.tags?.tagsEnabled, 'features', 'tags');
}

export function enabledTags(referrer: Referrer): TagUse[] {
  return [
    ...[...bodiesOf('site', referrer), ...bodiesOf('app', referrer)].flatMap(tagsOfLayer),
    ...bodiesOf('prompt', referrer).flatMap(({ phases }) => usesInPhases(phases)),
  ];
}

/** A list for a message, cut short. */
export function someOf(names: readonly string[]): string {
  const more = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : '';
  return names.slice(0, MOST_NAMED).join(', ') + more;
}

export function checkTagsExist(referrer: Referrer, snapshot: Snapshot): void {
  const uses = enabledTags(referrer);
  if (uses.length > 0) checkUses(uses, new View(snapshot).tags);
}

function describe({ kind, id }: Change): string {
  if (kind !== 'label') return kind === 'site' ? 'the site' : `${kind} "${id}"`;
  const pointer = parseLabelId(id);
  return `${describeDocument(pointer)} at label "${pointer.label}"`;
}

/** For each newest or labelled version in turn, those of the tags and prompts, by `describeDocument`, that it uses. */
function* usesAmong(wanted: ReadonlySet<string>, snapshot: Snapshot): Generator<[user: Change, used: string[]]> {
  const referrers = (['site', 'app', 'prompt', 'label'] as const).flatMap((kind) => snapshot.all(kind));
  // Following every prompt's includes is slow, and finds more only where a wanted name is also a partial's.
  const follow = referrers
    .flatMap((referrer) => bodiesOf('prompt', referrer))
    .some(({ partials = {} }) => Object.keys(partials).some((name) => wanted.has(`prompt "${name}"`)));
  for (const referrer of referrers) {
    const label = referrer.kind === 'label' ? parseLabelId(referrer.id).label : undefined;
    const find = (name: string): { body: Prompt } | undefined =>
      follow ? new View(snapshot, label).version('prompt', name) : undefined;
    const partials = bodiesOf('prompt', referrer).flatMap((prompt) => [...partialsReached(prompt, find).keys()]);
    const used = new Set([
      ...enabledTags(referrer).map(({ ref }) => `tag "${tagId(ref)}"`),
      ...partials.map((name) => `prompt "${name}"`),
    ]);
    yield [referrer, [...used].filter((what) => wanted.has(what))];
  }
}

/** The newest and labelled versions that keep a tag or a prompt from being deleted. */
export async function usersOf(ref: DocumentRef, snapshot: Snapshot): Promise<User[]> {
  const uses = await mapInSlices(usesAmong(new Set([describeDocument(ref)]), snapshot), ([{ kind, id }, used]) =>
    used.map(() => (kind === 'label' ? parseLabelId(id) : { kind: kind as DocumentKind, id })),
  );
  return uses.flat().filter((user: User) => user.label !== undefined || keyOf(user) !== keyOf(ref));
}

/** Refuses the deletion of a document that has labels, or that a newest or labelled version still uses. */
export function* checkUnused(changes: readonly Change[], after: Snapshot): Generator<undefined> {
  const deleted = new Map<string, string[]>();
  const labelled: string[] = [];
  for (const { kind, id, body } of changes) {
    if (body !== null || kind === 'label' || kind === 'key') continue;
    if (kind !== 'app') deleted.set(`${kind} "${id}"`, []);
    const labels = after.labelsOf({ kind, id }).map(([label]) => label);
    if (labels.length > 0) labelled.push(`${kind} "${id}" (${someOf(labels)})`);
  }
  if (labelled.length > 0) {
    throw new Problem(
      'in_use',
      `A document with labels cannot be deleted: ${someOf(labelled)}. Remove the labels first.`,
    );
  }
  if (deleted.size === 0) return;

  for (const [user, used] of usesAmong(new Set(deleted.keys()), after)) {
    for (const what of used) deleted.get(what)?.push(describe(user));
    yield;
  }
  for (const [what, users] of deleted) {
    if (users.length > 0)
      throw new Problem('in_use', `The ${what} is used by ${someOf(users)}. Remove it there first.`);
  }
}

import type { App, Prompt } from '../../../schemas/documents.js';
import { tagId } from '../../../schemas/features.js';
import { checkUses, usesIn, usesInPhases, type TagUse } from '../../compiler/plan/tag-decisions.js';
import { Problem } from '../../problem.js';
import type { Change } from '../../store/change.js';
import { hasOwnPartial, includedThrough, partialsNamedBy } from '../read/includes.js';
import { parseLabelId, type Snapshot } from '../read/snapshot.js';

const MOST_NAMED = 20;

type Referrer = Pick<Change, 'kind' | 'body' | 'target'>;

function promptOf({ kind, body, target }: Referrer): Prompt | undefined {
  return kind === 'prompt' ? ((body as Prompt | null) ?? undefined) : target?.body;
}

function enabledTags(referrer: Referrer): TagUse[] {
  const prompt = promptOf(referrer);
  if (prompt) return usesInPhases(prompt.phases);
  return usesIn((referrer.body as App | null)?.features?.tags?.tagsEnabled, 'features', 'tags');
}

/** A list for a message, cut short. */
export function someOf(names: readonly string[]): string {
  const more = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : '';
  return names.slice(0, MOST_NAMED).join(', ') + more;
}

/**
 * The stored prompts that this one answers for. An included prompt answers for those that it names, except where it
 * has a partial of that name: its `partials` are not read when it is included, so the stored prompt is.
 */
function storedPartialsOf(prompt: Prompt, find: (name: string) => Prompt | undefined): string[] {
  const used = partialsNamedBy(prompt).filter((name) => !hasOwnPartial(prompt, name));
  const reached = new Set(used);
  // A Set's loop also visits the names that are added on the way.
  for (const name of reached) {
    const included = find(name);
    if (!included) continue;
    for (const next of includedThrough(included)) {
      if (hasOwnPartial(prompt, next)) continue;
      reached.add(next);
      if (hasOwnPartial(included, next)) used.push(next);
    }
  }
  return used;
}

export function checkTagsExist(referrer: Referrer, snapshot: Snapshot): void {
  checkUses(enabledTags(referrer), snapshot.tags);
}

function describe({ kind, id }: Change): string {
  if (kind !== 'label') return kind === 'site' ? 'the site' : `${kind} "${id}"`;
  const { name, label } = parseLabelId(id);
  return `prompt "${name}" at label "${label}"`;
}

/** Refuses the deletion of a tag or prompt that the site, an app, or a newest or labelled prompt version still uses. */
export function* checkUnused(changes: readonly Change[], after: Snapshot): Generator<undefined> {
  const deleted = new Map<string, string[]>();
  for (const { kind, id, body } of changes) {
    if (body === null && (kind === 'tag' || kind === 'prompt')) deleted.set(`${kind} "${id}"`, []);
  }
  if (deleted.size === 0) return;

  const referrers = (['site', 'app', 'prompt', 'label'] as const).flatMap((kind) => after.all(kind));
  // Following every prompt's includes is slow, and finds more only where a deleted name is also a partial's.
  const follow = referrers.some((referrer) =>
    Object.keys(promptOf(referrer)?.partials ?? {}).some((name) => deleted.has(`prompt "${name}"`)),
  );
  for (const referrer of referrers) {
    const label = referrer.kind === 'label' ? parseLabelId(referrer.id).label : undefined;
    const find = (name: string): Prompt | undefined => (follow ? after.prompt(name, { label })?.body : undefined);
    const prompt = promptOf(referrer);
    const stored = prompt ? storedPartialsOf(prompt, find) : [];
    const used = [
      ...enabledTags(referrer).map(({ ref }) => `tag "${tagId(ref)}"`),
      ...stored.map((name) => `prompt "${name}"`),
    ];
    for (const what of new Set(used)) deleted.get(what)?.push(describe(referrer));
    yield;
  }
  for (const [what, users] of deleted) {
    if (users.length > 0)
      throw new Problem('in_use', `The ${what} is used by ${someOf(users)}. Remove it there first.`);
  }
}

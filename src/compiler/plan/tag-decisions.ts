import type { TagDecision } from '../../../schemas/compile-result.js';
import type { Phase } from '../../../schemas/dynamic.js';
import { tagId, type SiteFeatures, type TagRef } from '../../../schemas/features.js';
import { COST, spend } from '../../capacity/effort.js';
import { Problem, type FieldPath } from '../../problem.js';
import { quote } from '../../quote.js';
import type { Configuration } from '../configuration.js';
import type { Layer } from './layers.js';

type TagMap = Configuration['tags'];
type TagSettings = NonNullable<SiteFeatures['tags']>;

export function unknownTag(ref: TagRef, field?: FieldPath): Problem {
  const id = tagId(ref);
  return new Problem('unknown_tag', `There is no tag "${id}". Add it to the configuration, or do not enable it.`, {
    field,
  });
}

export interface TagUse {
  readonly ref: TagRef;
  readonly field: FieldPath;
}

export function usesIn(tagsEnabled: readonly TagRef[] | undefined, ...holder: FieldPath): TagUse[] {
  return (tagsEnabled ?? []).map((ref, index) => ({ ref, field: [...holder, 'tagsEnabled', index] }));
}

/** Whether or not a phase applies, so that a misspelled tag shows on the first turn and not on a rare one. */
export function usesInPhases(phases: readonly Phase[] | null | undefined): TagUse[] {
  return (phases ?? []).flatMap(({ tagsEnabled }, index) => usesIn(tagsEnabled, 'phases', index));
}

export function checkUses(uses: readonly TagUse[], tags: TagMap): void {
  for (const { ref, field } of uses) if (!tags.has(tagId(ref))) throw unknownTag(ref, field);
}

/** For every tag that is listed or global, whether it is the app's and why. The app's tags come in prompt order. */
export function decideTags(
  layers: readonly Layer[],
  phase: Phase | undefined,
  tags: TagMap,
  globals: readonly TagRef[],
): TagDecision[] {
  const stack: [who: string, TagSettings | undefined][] = layers.map(({ name, features }) => [
    `the ${name}`,
    features?.tags,
  ]);
  if (phase) stack.push([`phase ${quote(phase.name)}`, { tagsEnabled: phase.tagsEnabled }]);

  let allOffBy: string | undefined;
  let enabled: { by: string; refs: TagRef[] } = { by: '', refs: [] };
  const disabledBy = new Map<string, string>();
  const prohibited = new Set<string>();
  const mentioned: TagRef[][] = [];
  for (const [who, settings] of stack) {
    if (!settings) continue;
    const { tagsEnabled, tagsDisabled = [], tagsProhibited = [] } = settings;
    if (settings.enabled !== undefined) allOffBy = settings.enabled ? undefined : who;
    if (tagsEnabled) enabled = { by: who, refs: tagsEnabled };
    for (const ref of tagsEnabled ?? []) {
      if (!tags.has(tagId(ref))) throw unknownTag(ref);
      disabledBy.delete(tagId(ref));
    }
    for (const ref of tagsDisabled) disabledBy.set(tagId(ref), who);
    for (const ref of tagsProhibited) prohibited.add(tagId(ref));
    mentioned.push(tagsEnabled ?? [], tagsDisabled, tagsProhibited);
  }

  const obstacle = (id: string): string | undefined => {
    const tag = tags.get(id);
    if (!tag) return 'It does not exist.';
    if (prohibited.has(id)) return 'The site lists it in tagsProhibited.';
    if (allOffBy) return `All tags are off: tags.enabled is false in ${allOffBy}.`;
    if (disabledBy.has(id)) return `It is in the tagsDisabled of ${disabledBy.get(id)}.`;
    if (tag.disabled) return 'The tag itself is disabled.';
    if (tag.status !== undefined && tag.status !== 'enabled') return `Its status is ${quote(tag.status)}.`;
    return tag.canBeGeneratedByLlm === false ? 'Its canBeGeneratedByLlm is false.' : undefined;
  };

  const decisions = new Map<string, TagDecision>();
  const consider = (refs: readonly TagRef[], wanted: boolean, otherwise: string): void => {
    for (const { scope, tag } of refs) {
      spend(COST.validatedValue);
      const id = tagId({ scope, tag });
      if (decisions.has(id)) continue;
      const reason = obstacle(id);
      decisions.set(id, { scope, tag, included: wanted && !reason, reason: reason ?? otherwise });
    }
  };
  consider(enabled.refs, true, `It is in the tagsEnabled of ${enabled.by}.`);
  consider(globals, true, 'It is global.');
  for (const refs of mentioned)
    consider(refs, false, `The tagsEnabled of ${enabled.by} replaces the list that it is in.`);
  return [...decisions.values()];
}

import type { Finding } from '../../../schemas/checks.js';
import { tagId } from '../../../schemas/features.js';
import { unknownTag, usesIn, usesInPhases } from '../../compiler/plan/tag-decisions.js';
import { findingOf } from '../finding.js';
import type { Subject } from '../subject.js';

/** Every tag that the request or any of its phases enables, and that does not exist. */
export function* unknownTags({ request, config }: Subject): Generator<Finding> {
  const uses = [...usesIn(request.features?.tags?.tagsEnabled, 'features', 'tags'), ...usesInPhases(request.phases)];
  for (const { ref, field } of uses) if (!config.tags.has(tagId(ref))) yield findingOf(unknownTag(ref, field));
}

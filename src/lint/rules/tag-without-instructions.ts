import type { Finding } from '../../../schemas/checks.js';
import { tagId } from '../../../schemas/features.js';
import type { Subject } from '../subject.js';

export function* tagWithoutInstructions({ taughtTags }: Subject): Generator<Finding> {
  for (const tag of taughtTags) {
    if (tag.llmInstructionsMd?.trim()) continue;
    yield {
      code: 'tag_without_instructions',
      severity: 'warning',
      message: `The tag "${tagId(tag)}" has no llmInstructionsMd, so the model is not taught it. Write them, or disable it.`,
      tag: tagId(tag),
    };
  }
}

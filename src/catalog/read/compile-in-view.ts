import type { CompileResult } from '../../../schemas/compile-result.js';
import { tagId } from '../../../schemas/features.js';
import type { TagBlock } from '../../compiler/blocks/tag-block.js';
import type { Compilation, Compiler } from '../../compiler/compile.js';
import type { Plan } from '../../compiler/plan/plan.js';
import type { TagSet, TagSets } from '../../compiler/plan/tag-set.js';
import { memoize } from '../../memoize.js';
import { NO_POINTERS, rolloutsAmong, rolloutsOf, type Pointer, type Pointers } from './pointers.js';
import { View } from './view.js';

const inMidRollout = memoize((pointers: Pointers['tag']) =>
  memoize((tags: TagSet) =>
    tags.map((tag) => pointers.get(tagId(tag))).filter((pointer): pointer is Pointer => !!pointer?.body.rollout),
  ),
);

/** Compiles a plan that was made with the view, and adds to its result what only the view knows. */
export function compileInView(view: View, plan: Plan, compiler: Compiler, tagBlock?: TagBlock): Compilation {
  const compilation = compiler.compile(plan, tagBlock);
  if (view.label === undefined) return compilation;
  const { result } = compilation;
  const rollout = rolloutOf(view, plan, compiler.tagSets);
  if (rollout) result.rollout = rollout;
  if (view.pointers === NO_POINTERS) {
    const message = `No document has the label "${view.label}", so the newest versions were read. Check its spelling.`;
    result.warnings.push({ code: 'unknown_label', message });
  }
  return compilation;
}

/** A tag counts if the app has it on either side, so that one which a candidate turns off is told on both. */
function rolloutOf(view: View, { tags, layers, phases }: Plan, tagSets: TagSets): CompileResult['rollout'] {
  const { snapshot, label, side, pointers, sideRead } = view;
  const isKnown = sideRead === 'candidate' || (sideRead === 'stable' && rolloutsOf(pointers).size === 1);
  if (isKnown || rolloutsAmong(pointers.tag).size === 0) return sideRead;
  const other = new View(snapshot, label, (id, percent) => !side(id, percent));
  const otherTags = tagSets.of(layers, phases.tagSetter, { tags: other.tags, site: view.site });
  const read = [tags, otherTags].flatMap(inMidRollout(pointers.tag));
  if (read.length === 0) return sideRead;
  return read.some((pointer) => view.isCandidate(pointer)) ? 'candidate' : 'stable';
}

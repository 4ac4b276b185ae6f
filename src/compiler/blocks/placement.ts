import type { Warning } from '../../../schemas/compile-result.js';
import { BLANK_LINE, type Segment } from '../segment.js';
import { ALL_BLOCKS, type PlaceholderName } from '../template/names.js';
import { Warnings } from '../warnings.js';
import type { Blocks } from './blocks.js';

export interface Placed {
  readonly segments: Segment[];
  readonly warnings: readonly Warning[];
}

/** Puts each block in exactly once: at `{{prompt-assistance}}`, else at its own placeholder, else at the end. */
export function placeBlocks(rendered: readonly Segment[], blocks: Blocks): Placed {
  const warnings = new Warnings();
  const allInOnePlace = rendered.some(({ placeholder }) => placeholder === ALL_BLOCKS);
  const used: PlaceholderName[] = [];
  const out: Segment[] = [];
  let unplaced = blocks.each;

  const addUnplaced = (separate: boolean): void => {
    const all = unplaced.length > 0 && unplaced.length === blocks.each.length;
    (all ? [blocks.together] : unplaced).forEach((block, index) => {
      if (separate || index > 0) out.push(BLANK_LINE);
      out.push(block);
    });
    unplaced = [];
  };

  for (const current of rendered) {
    const name = current.placeholder;
    if (name === undefined) {
      out.push(current);
    } else if (allInOnePlace && name !== ALL_BLOCKS) {
      warnings.add(
        'unused_placeholder',
        `{{${name}}} gets nothing, because {{${ALL_BLOCKS}}} takes all blocks. Remove one of them.`,
      );
    } else if (used.includes(name)) {
      warnings.add(
        'unused_placeholder',
        `{{${name}}} appears more than once, and only the first is filled. Remove the others.`,
      );
    } else {
      used.push(name);
      if (name === ALL_BLOCKS) addUnplaced(false);
      out.push(...unplaced.filter(({ source }) => source.name === name));
      unplaced = unplaced.filter(({ source }) => source.name !== name);
    }
  }
  addUnplaced(out.some(({ passage }) => passage.text !== ''));
  return { segments: out, warnings: warnings.list };
}

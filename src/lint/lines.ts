import { COST, spend } from '../capacity/effort.js';
import type { Choice } from './choices.js';
import type { Place } from './finding.js';
import type { Leaf } from './outline.js';

export interface Line {
  /** Trimmed, with variables as they are written. */
  readonly text: string;
  readonly place: Place;
  readonly offset: number;
  readonly choice: Choice;
}

/** The lines that are not blank. A line also ends where a branch, a partial or a block starts or ends. */
export function linesOf(leaves: readonly Leaf[]): Line[] {
  const lines: Line[] = [];
  let open: Line | undefined;
  const close = (): void => {
    if (open) lines.push({ text: open.text.trim(), place: open.place, offset: open.offset, choice: open.choice });
    open = undefined;
  };
  for (const { node, place, choice } of leaves) {
    if (node.type === 'placeholder' || open?.choice !== choice || open.place !== place) close();
    if (node.type === 'placeholder') continue;
    let { offset } = node;
    for (const part of (node.type === 'text' ? node.passage.text : node.written).split('\n')) {
      spend(COST.step);
      if (offset > node.offset) close();
      const indent = part.length - part.trimStart().length;
      if (open) open = { text: open.text + part, place, offset: open.offset, choice };
      else if (indent < part.length) open = { text: part, place, offset: offset + indent, choice };
      offset += part.length + 1;
    }
  }
  close();
  return lines;
}

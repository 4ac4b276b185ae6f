import { COST, spend } from '../../capacity/effort.js';

export interface Position {
  line: number;
  column: number;
}

/** Returns a function from offsets in `text` to lines and columns, both from 1. Offsets in rising order cost one pass. */
export function positionsIn(text: string): (offset: number) => Position {
  let line = 1;
  let lineStart = 0;
  let lineEnd = text.indexOf('\n');
  return (offset) => {
    if (offset < lineStart) [line, lineStart, lineEnd] = [1, 0, text.indexOf('\n')];
    while (lineEnd !== -1 && lineEnd < offset) {
      spend(COST.readCharacter);
      line++;
      lineStart = lineEnd + 1;
      lineEnd = text.indexOf('\n', lineStart);
    }
    return { line, column: offset - lineStart + 1 };
  };
}

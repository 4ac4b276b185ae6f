/** Matches a sticky pattern at an offset. Its `lastIndex` is then the end of the match. */
export function matchAt(sticky: RegExp, text: string, offset: number): RegExpExecArray | null {
  sticky.lastIndex = offset;
  return sticky.exec(text);
}

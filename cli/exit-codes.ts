export const EXIT = {
  /** The input was refused, or a check found errors in it. */
  refused: 1,
  usage: 2,
  /** The server cannot be reached, or does not accept the key. */
  server: 3,
  /** Only for `diff --exit-code`. */
  differs: 4,
} as const;

interface Span {
  readonly start: number;
  readonly end: number;
  /** Whether a backslash makes it text. */
  readonly escaped: boolean;
  /** The index of the first later mark that could close this one. */
  closer?: number;
  /** It has no closer, and text that is yet to come may hold one. */
  awaitsCloser?: boolean;
}

/** An element's `<name>`, `</name>` or `<name/>`. */
export interface Bracket extends Span {
  readonly kind: 'open' | 'close' | 'empty';
  readonly name: string;
  /** Whether the same element opens again before its closer. */
  reopened?: boolean;
}

/** A line that could open or close a fenced code block. */
export interface FenceMark extends Span {
  readonly kind: 'fence';
  readonly run: string;
  readonly info: string;
}

export type Mark = Bracket | FenceMark | (Span & { readonly kind: 'ticks' | 'comment' | 'commentEnd' | 'block' });

import type { Directive } from './directive.js';

/**
 * A stand-in for a template that mustache reads quickly and cannot misread. Each directive is named by its index, and each
 * stretch of text is cut down to what decides whether a line is standalone.
 */
export interface Skeleton {
  readonly text: string;
  /** For each offset in the skeleton's text at which a piece starts or ends, the offset in the template. */
  readonly offsets: ReadonlyMap<number, number>;
  /** By the directive's index, for each partial that stands alone on its line. */
  readonly margins: ReadonlyMap<number, Margins>;
}

/** The blanks on both sides of a directive, up to and with the line's end, less those that a `~` trims. */
export interface Margins {
  readonly before: string;
  readonly after: string;
}

const SIGILS = {
  comment: '!',
  delimiters: '!',
  else: '!',
  variable: '&',
  open: '#',
  close: '/',
  partial: '>',
} as const;

/** The sections must balance. */
export function skeletonOf(source: string, directives: readonly Directive[]): Skeleton {
  const offsets = new Map([[0, 0]]);
  const margins = new Map<number, Margins>();
  const openers: number[] = [];
  let text = '';
  let done = 0;

  const add = (standIn: string, end: number): void => {
    if (end === done) return;
    text += standIn;
    offsets.set(text.length, (done = end));
  };
  const addLine = (end: number): void => {
    const line = source.slice(done, end);
    const blank = line.trim() === '';
    add(line.endsWith('\n') ? (blank ? '\n' : 'x\n') : blank ? ' ' : 'x', end);
  };
  const addText = (end: number): void => {
    const [start, stretch] = [done, source.slice(done, end)];
    addLine(start + stretch.indexOf('\n') + 1);
    add('x\n', start + stretch.lastIndexOf('\n') + 1);
    addLine(end);
  };

  directives.forEach((directive, index) => {
    addText(directive.start);
    const alone =
      directive.kind === 'partial' && marginsOf(source, directive, directives[index - 1], directives[index + 1]);
    if (alone) margins.set(index, alone);
    // mustache strips a line of several directives too, so a partial that shares its line must pass for a variable.
    const kind = directive.kind === 'partial' && !alone ? 'variable' : directive.kind;
    if (kind === 'open') openers.push(index);
    add(`{{${SIGILS[kind]}${kind === 'close' ? openers.pop() : index}}}`, directive.end);
  });
  addText(source.length);
  return { text, offsets, margins };
}

/** Undefined if the directive shares its line with text or another directive. */
function marginsOf(source: string, directive: Directive, previous?: Directive, next?: Directive): Margins | undefined {
  const [ahead, behind] = [source.slice(previous?.end ?? 0, directive.start), source.slice(directive.end, next?.start)];
  const [lineStart, lineEnd] = [ahead.lastIndexOf('\n') + 1, behind.indexOf('\n') + 1];
  const [before, after] = [ahead.slice(lineStart), behind.slice(0, lineEnd || undefined)];
  const alone = (lineStart > 0 || !previous) && (lineEnd > 0 || !next) && (before + after).trim() === '';
  const isTrimmed = directive.trimsBefore || (previous?.trimsAfter && ahead.trim() === '');
  return alone ? { before: isTrimmed ? '' : before, after: directive.trimsAfter ? '' : after } : undefined;
}

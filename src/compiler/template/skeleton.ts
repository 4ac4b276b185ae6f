import { LIMITS } from '../../../schemas/limits.js';
import { quote } from '../../quote.js';
import { TemplateFault } from './fault.js';
import { AS_TEXT, type Directive } from './scan.js';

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

/** The blanks on both sides of a directive, up to and with the line's end. */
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

export function skeletonOf(source: string, directives: readonly Directive[]): Skeleton {
  const offsets = new Map([[0, 0]]);
  const margins = new Map<number, Margins>();
  const sections = new SectionStack(source, directives);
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
    add(`{{${SIGILS[kind]}${sections.track(index)}}}`, directive.end);
  });
  addText(source.length);
  sections.finish();
  return { text, offsets, margins };
}

/** Undefined if the directive shares its line with text or another directive. */
function marginsOf(source: string, directive: Directive, previous?: Directive, next?: Directive): Margins | undefined {
  const [ahead, behind] = [source.slice(previous?.end ?? 0, directive.start), source.slice(directive.end, next?.start)];
  const [lineStart, lineEnd] = [ahead.lastIndexOf('\n') + 1, behind.indexOf('\n') + 1];
  const [before, after] = [ahead.slice(lineStart), behind.slice(0, lineEnd || undefined)];
  const alone = (lineStart > 0 || !previous) && (lineEnd > 0 || !next) && (before + after).trim() === '';
  return alone ? { before, after } : undefined;
}

/** Checks that sections balance, since mustache could not say where in the author's text they do not. */
class SectionStack {
  readonly #open: { index: number; directive: Directive & { kind: 'open' }; hadElse: boolean }[] = [];

  constructor(
    private readonly source: string,
    private readonly directives: readonly Directive[],
  ) {}

  /** Returns the index that names the directive in the skeleton: its own, or for a closing directive its opener's. */
  track(index: number): number {
    const directive = this.directives[index] as Directive;
    const section = this.#open.at(-1);
    if (directive.kind === 'open') {
      if (this.#open.length === LIMITS.nesting) throw tooDeep(directive.start);
      this.#open.push({ index, directive, hadElse: false });
    } else if (directive.kind === 'else') {
      if (!section) throw this.#fault(directive, 'is outside any section. Put it between {{#if name}} and {{/if}}.');
      if (section.hadElse) throw this.#fault(directive, "comes after this section's {{else}}. Remove one of them.");
      section.hadElse = directive.name === undefined;
    } else if (directive.kind === 'close') {
      if (!section) throw this.#fault(directive, `closes a section that was never opened. Remove it. ${AS_TEXT}`);
      if (section.directive.closer !== directive.closer) {
        throw this.#fault(
          directive,
          `does not close ${this.#written(section.directive)}. Close that first, with ${closerOf(section.directive)}.`,
        );
      }
      this.#open.pop();
      return section.index;
    }
    return index;
  }

  finish(): void {
    const section = this.#open.at(-1);
    if (section) throw this.#fault(section.directive, `is never closed. Add ${closerOf(section.directive)}.`);
  }

  #written(directive: Directive): string {
    return quote(this.source.slice(directive.start, directive.end));
  }

  #fault(directive: Directive, message: string): TemplateFault {
    return new TemplateFault('template_syntax', `${this.#written(directive)} ${message}`, directive.start);
  }
}

function closerOf({ closer }: { closer: string }): string {
  return quote(`{{/${closer}}}`);
}

export function tooDeep(offset: number): TemplateFault {
  const message = `sections and partials are nested more than ${LIMITS.nesting} deep. Flatten them, or end the recursion.`;
  return new TemplateFault('limit_exceeded', message, offset);
}

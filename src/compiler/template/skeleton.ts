import { LIMITS } from '../../../schemas/limits.js';
import { quote } from '../../problem.js';
import { TemplateFault } from './fault.js';
import { AS_TEXT, type Tag } from './scan.js';

/**
 * A stand-in for a template that mustache reads quickly and cannot misread. Each tag is named by its index, and each
 * stretch of text is cut down to what decides whether a line is standalone.
 */
export interface Skeleton {
  readonly text: string;
  /** For each offset in the skeleton's text at which a piece starts or ends, the offset in the template. */
  readonly offsets: ReadonlyMap<number, number>;
  /** By the tag's index, for each partial that stands alone on its line. */
  readonly margins: ReadonlyMap<number, Margins>;
}

/** The blanks on both sides of a tag, up to and with the line's end. */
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

export function skeletonOf(source: string, tags: readonly Tag[]): Skeleton {
  const offsets = new Map([[0, 0]]);
  const margins = new Map<number, Margins>();
  const sections = new SectionStack(source, tags);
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

  tags.forEach((tag, index) => {
    addText(tag.start);
    const alone = tag.kind === 'partial' && marginsOf(source, tag, tags[index - 1], tags[index + 1]);
    if (alone) margins.set(index, alone);
    // mustache strips a line of several tags too, so a partial that shares its line must pass for a variable.
    const kind = tag.kind === 'partial' && !alone ? 'variable' : tag.kind;
    add(`{{${SIGILS[kind]}${sections.track(index)}}}`, tag.end);
  });
  addText(source.length);
  sections.finish();
  return { text, offsets, margins };
}

/** Undefined if the tag shares its line with text or another tag. */
function marginsOf(source: string, tag: Tag, previous?: Tag, next?: Tag): Margins | undefined {
  const [ahead, behind] = [source.slice(previous?.end ?? 0, tag.start), source.slice(tag.end, next?.start)];
  const [lineStart, lineEnd] = [ahead.lastIndexOf('\n') + 1, behind.indexOf('\n') + 1];
  const [before, after] = [ahead.slice(lineStart), behind.slice(0, lineEnd || undefined)];
  const alone = (lineStart > 0 || !previous) && (lineEnd > 0 || !next) && (before + after).trim() === '';
  return alone ? { before, after } : undefined;
}

/** Checks that sections balance, since mustache could not say where in the author's text they do not. */
class SectionStack {
  readonly #open: { index: number; tag: Tag & { kind: 'open' }; hadElse: boolean }[] = [];

  constructor(
    private readonly source: string,
    private readonly tags: readonly Tag[],
  ) {}

  /** Returns the index that names the tag in the skeleton: its own, or for a closing tag its opener's. */
  track(index: number): number {
    const tag = this.tags[index] as Tag;
    const section = this.#open.at(-1);
    if (tag.kind === 'open') {
      if (this.#open.length === LIMITS.nesting) throw tooDeep(tag.start);
      this.#open.push({ index, tag, hadElse: false });
    } else if (tag.kind === 'else') {
      if (!section) throw this.#fault(tag, 'is outside any section. Put it between {{#if name}} and {{/if}}.');
      if (section.hadElse) throw this.#fault(tag, "comes after this section's {{else}}. Remove one of them.");
      section.hadElse = tag.name === undefined;
    } else if (tag.kind === 'close') {
      if (!section) throw this.#fault(tag, `closes a section that was never opened. Remove it. ${AS_TEXT}`);
      if (section.tag.closer !== tag.closer) {
        throw this.#fault(
          tag,
          `does not close ${this.#written(section.tag)}. Close that first, with ${closerOf(section.tag)}.`,
        );
      }
      this.#open.pop();
      return section.index;
    }
    return index;
  }

  finish(): void {
    const section = this.#open.at(-1);
    if (section) throw this.#fault(section.tag, `is never closed. Add ${closerOf(section.tag)}.`);
  }

  #written(tag: Tag): string {
    return quote(this.source.slice(tag.start, tag.end));
  }

  #fault(tag: Tag, message: string): TemplateFault {
    return new TemplateFault('template_syntax', `${this.#written(tag)} ${message}`, tag.start);
  }
}

function closerOf({ closer }: { closer: string }): string {
  return quote(`{{/${closer}}}`);
}

export function tooDeep(offset: number): TemplateFault {
  const message = `sections and partials are nested more than ${LIMITS.nesting} deep. Flatten them, or end the recursion.`;
  return new TemplateFault('limit_exceeded', message, offset);
}

export const ENCLOSURE = 'answer';

const OPENERS = [ENCLOSURE, 'think', 'thinking'];
const OPENING = /^\s*<(\w+)(?:\s[^<>]*)?(?<!\/)>/;
const UNFINISHED_OPENING = /^\s*(?:<(\w*)(\s[^<>]*)?)?$/;
const THOUGHT = /^think(?:ing)?$/i;
const END_OF_THOUGHT = /<\/think(?:ing)?>/i;
const CLOSING = /^<\/answer\s*(>\s*)?$/;

/**
 * Takes a reply's body out of it as it arrives. Ahead of the body there may be thinking and an `<answer>`, and after it an
 * `</answer>`. They are taken off before any Markdown is read, so that a code fence may touch them.
 */
export class Edges {
  /** Where the reply starts once its thinking is skipped, and where its body does. */
  replyOffset = 0;
  bodyOffset = 0;
  opened = false;
  closed = false;
  /** The thinking that has begun and not ended. */
  openThought: { readonly name: string; readonly offset: number } | undefined;
  /** What may yet turn out to be an edge. */
  held = '';
  #inBody = false;

  /** An app may have a tag of its own with one of these names. */
  constructor(private readonly isTag: (name: string) => boolean) {}

  /** Gives the next piece of the body. */
  read(piece: string, isLast: boolean): string {
    this.held += piece;
    while (!this.#inBody) if (!(this.openThought ? this.#skipThought() : this.#readOpening(isLast))) return '';

    const { held } = this;
    const start = this.opened || !this.isTag(ENCLOSURE) ? held.lastIndexOf('<') : -1;
    const end = start === -1 ? '' : held.slice(start);
    const closing = CLOSING.exec(end);
    this.closed = closing?.[1] !== undefined;
    this.held = this.closed || (!isLast && (closing || `</${ENCLOSURE}`.startsWith(end))) ? end : '';
    return held.slice(0, held.length - this.held.length);
  }

  /** False if it needs more text, like `#readOpening`. */
  #skipThought(): boolean {
    const end = END_OF_THOUGHT.exec(this.held);
    this.#skip(end ? end.index + end[0].length : Math.max(0, this.held.length - '</thinking'.length));
    if (end) [this.openThought, this.replyOffset] = [undefined, this.bodyOffset];
    return end !== null;
  }

  #readOpening(isLast: boolean): boolean {
    const [written = '', name = ''] = OPENING.exec(this.held) ?? [];
    if (!isLast && mayOpen(this.held)) return false;
    if (THOUGHT.test(name) && !this.isTag(name)) {
      this.openThought = { name, offset: this.bodyOffset + written.indexOf('<') };
      this.#skip(written.length);
      return true;
    }
    if (this.replyOffset > 0) {
      const blank = this.held.length - this.held.trimStart().length;
      this.replyOffset += blank;
      if (name !== ENCLOSURE) this.#skip(blank);
    }
    this.opened = name === ENCLOSURE;
    if (this.opened) this.#skip(written.length);
    return (this.#inBody = true);
  }

  #skip(length: number): void {
    this.bodyOffset += length;
    this.held = this.held.slice(length);
  }
}

function mayOpen(text: string): boolean {
  const [written, name = '', attributes] = UNFINISHED_OPENING.exec(text) ?? [];
  const start = name.toLowerCase();
  return written !== undefined && OPENERS.some((opener) => (attributes ? opener === start : opener.startsWith(start)));
}

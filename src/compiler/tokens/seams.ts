/**
 * A seam is a point that neither tokenizer joins across, so the counts on its two sides add up. There are three kinds:
 * before a space that follows a visible character; after a newline that a visible character other than `/` follows;
 * and, since Chinese and Japanese have no spaces, between a letter and one of their commas or full stops.
 */

const SPACE = 32;
const NEWLINE = 10;
const SLASH = 47;
const [IDEOGRAPHIC_COMMA, IDEOGRAPHIC_STOP, WIDE_COMMA] = [0x3001, 0x3002, 0xff0c];
const LETTER = /\p{L}/u;
const WHITE_SPACE = /\p{White_Space}/u;

function isVisible(code: number): boolean {
  return code < 128 ? code > SPACE : !WHITE_SPACE.test(String.fromCharCode(code));
}

export function isSeam(text: string, at: number): boolean {
  const before = text.charCodeAt(at - 1);
  const after = text.charCodeAt(at);
  if (after === SPACE) return isVisible(before);
  if (before === NEWLINE) return after !== SLASH && isVisible(after);
  const isStop = after === IDEOGRAPHIC_COMMA || after === IDEOGRAPHIC_STOP || after === WIDE_COMMA;
  return isStop && LETTER.test(String.fromCharCode(before));
}

/** The first seam at or after `from`, or -1. */
export function nextSeam(text: string, from: number): number {
  for (let at = from; at < text.length; at++) if (isSeam(text, at)) return at;
  return -1;
}

/** The last seam, or -1. */
export function lastSeam(text: string): number {
  for (let at = text.length - 1; at > 0; at--) if (isSeam(text, at)) return at;
  return -1;
}

/** The first seam after `from` that starts a line, or -1. */
export function nextLineSeam(text: string, from: number): number {
  for (let at = text.indexOf('\n', from); at !== -1 && at + 1 < text.length; at = text.indexOf('\n', at + 1)) {
    if (isSeam(text, at + 1)) return at + 1;
  }
  return -1;
}

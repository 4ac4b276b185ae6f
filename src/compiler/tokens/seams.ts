/**
 * A seam is a point that neither tokenizer joins across, so the counts on its two sides add up. There are three kinds:
 * before a space that follows a visible character; after a newline that a visible character other than `/` follows;
 * and, since Chinese and Japanese have no spaces, between a letter and one of their commas or full stops.
 */
import { KIND, kindOf, isVisible, type Kind } from './character-kinds.js';

export function isSeamBetween(before: Kind, after: Kind): boolean {
  if (after === KIND.space) return isVisible(before);
  if (before === KIND.newline) return after !== KIND.slash && isVisible(after);
  return after === KIND.wideStop && (before === KIND.asciiLetter || before === KIND.otherLetter);
}

export function isSeam(text: string, at: number): boolean {
  return at > 0 && at < text.length && isSeamBetween(kindOf(text.charCodeAt(at - 1)), kindOf(text.charCodeAt(at)));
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

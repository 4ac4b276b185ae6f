import { UNICODE_16_LETTER_RANGES } from 'gpt-tokenizer/encodingParams/unicode16Data';

/** What the tokenizers tell apart when they cut text. The invisible kinds come first. */
export const KIND = {
  space: 1,
  newline: 2,
  /** Other white space, and ASCII's control characters. */
  blank: 3,
  asciiLetter: 4,
  digit: 5,
  slash: 6,
  apostrophe: 7,
  /** The rest of ASCII. */
  sign: 8,
  /** A comma or full stop of Chinese or Japanese. */
  wideStop: 9,
  otherLetter: 10,
  other: 11,
} as const;
export type Kind = (typeof KIND)[keyof typeof KIND];

/** The first that matches. The tokenizers' letters are those of Unicode 16, whichever version Node has. */
const PATTERNS: readonly (readonly [RegExp, Kind])[] = [
  [/ /, KIND.space],
  [/\n/, KIND.newline],
  [/[^!-\uffff]|\p{White_Space}/u, KIND.blank],
  [/[a-zA-Z]/, KIND.asciiLetter],
  [/\d/, KIND.digit],
  [/\//, KIND.slash],
  [/'/, KIND.apostrophe],
  [/\p{ASCII}/u, KIND.sign],
  [/[、。，]/, KIND.wideStop],
  [new RegExp(`[${UNICODE_16_LETTER_RANGES}]`, 'u'), KIND.otherLetter],
];

/** By UTF-16 unit, filled in at first sight. */
const kinds = new Uint8Array(0x10000);

export function kindOf(unit: number): Kind {
  return (kinds[unit] || classify(unit)) as Kind;
}

function classify(unit: number): Kind {
  const character = String.fromCharCode(unit);
  return (kinds[unit] = PATTERNS.find(([pattern]) => pattern.test(character))?.[1] ?? KIND.other);
}

export function isVisible(kind: Kind): boolean {
  return kind > KIND.blank;
}

// Claude and Gemini have tokenizers of their own. Each is modelled as o200k_base, plus a surplus for the kinds of text
// that it cuts more finely. docs/estimates.md says where the weights come from.
import { COST, spend } from '../../capacity/effort.js';
import { reusing, Units } from '../tokens/units.js';

/** Tokens beyond those of o200k_base. Not whole numbers. */
export interface Surplus {
  readonly claude: number;
  /** From Claude 4.7, whose vocabulary has far fewer Latin words. */
  readonly newClaude: number;
  readonly gemini: number;
}

/** What each occurrence adds. */
const ASCII_WEIGHTS = {
  letter: { claude: 0, newClaude: 0.105, gemini: 0 },
  /** One of `FOREIGN_PAIRS`. */
  foreignPair: { claude: 0.65, newClaude: 0.95, gemini: 0.1 },
  capitalAfterCapital: { claude: 0.15, newClaude: 0.5, gemini: 0 },
  /** A capital inside a word, as in names in code and in base64. */
  hump: { claude: 0.7, newClaude: 1, gemini: 0 },
  /** A digit that shares its token in o200k_base, which takes three at a time. */
  sharingDigit: { claude: 0, newClaude: 0, gemini: 1 },
  /** A line break after punctuation. o200k_base has one token for both. */
  lineEnd: { claude: 1, newClaude: 1, gemini: 1 },
  /** Punctuation between two words, as in `user_id`. o200k_base joins it to the second. */
  joint: { claude: 1, newClaude: 1, gemini: 0.7 },
  /** Punctuation after punctuation. */
  cluster: { claude: 0.05, newClaude: 0.15, gemini: 0 },
} as const satisfies Record<string, Surplus>;

/** What each UTF-16 unit adds, from a code on. The two Claude tokenizers agree here. */
const SCRIPTS: readonly (readonly [from: number, claude: number, gemini: number])[] = [
  [0x0080, 0.4, 0], // Accented Latin
  [0x0370, 0.33, 0.02], // Greek
  [0x0400, 0.13, 0.01], // Cyrillic
  [0x0490, 1, 1], // Cyrillic letters that Russian lacks
  [0x0530, 0.38, 0.27], // Armenian
  [0x0590, 0.36, 0.12], // Hebrew
  [0x0600, 0.42, 0.04], // Arabic
  [0x0670, 0.8, 0], // Letters of Persian and Urdu
  [0x0900, 0.53, 0], // Devanagari
  [0x0980, 0.63, 0], // Bengali
  [0x0a00, 1.9, 0.04], // Gurmukhi
  [0x0a80, 0.63, 0.04], // Gujarati
  [0x0b00, 1.9, 0.04], // Odia, on the high side for lack of a measurement
  [0x0b80, 0.52, 0], // Tamil and Telugu
  [0x0c80, 1.55, 0], // Kannada
  [0x0d00, 0.78, 0], // Malayalam
  [0x0d80, 0.5, 0], // Sinhala, Thai and Lao
  [0x1000, 0.56, 0], // Burmese
  [0x10a0, 0.45, 0.13], // Georgian
  [0x1100, 0.45, 0], // Khmer and rarer scripts
  [0x1e00, 0.3, 0], // Vietnamese and typographic punctuation
  [0x2070, 1, 0], // Symbols
  [0x2e80, 0.05, 0], // Kana and CJK punctuation
  [0x3400, 0.25, 0], // Han
  [0xa000, 0.58, 0], // Hangul
  [0xd800, 0.6, 0], // Half of an emoji
];
/** Every script above starts at a multiple of 16. */
const SCRIPT_BY_BLOCK = Array.from(
  { length: 0x1000 },
  (_, block) => SCRIPTS.findLast(([from]) => from <= block * 16) ?? ([0, 0, 0] as const),
);

/**
 * Pairs of letters that are far more common in other languages with Latin script than in English. `_` is the
 * end of a word. Claude has few whole words of those languages.
 */
const FOREIGN_PAIRS =
  'a_ aa ah ak au ch ci da eb eh ei ek ga gu hu ib ie ij ik ja ka kl ku mi mu ni nn oi ru sa tz ua uk vo ya za ze zi zu';
const WORD_END = '_'.charCodeAt(0);
const IS_FOREIGN = new Uint8Array(128 * 128);
for (const pair of FOREIGN_PAIRS.split(' ')) IS_FOREIGN[pair.charCodeAt(0) * 128 + pair.charCodeAt(1)] = 1;

const [SMALL, CAPITAL, DIGIT, PUNCTUATION, LINE_BREAK, OTHER] = [0, 1, 2, 3, 4, 5];
const KINDS = Uint8Array.from({ length: 128 }, (_, code) =>
  [/[a-z]/, /[A-Z]/, /\d/, /[!-~]/, /\n/, /./s].findIndex((kind) => kind.test(String.fromCharCode(code))),
);

export function together(a: Surplus, b: Surplus): Surplus {
  return { claude: a.claude + b.claude, newClaude: a.newClaude + b.newClaude, gemini: a.gemini + b.gemini };
}

const TRAITS = Object.entries(ASCII_WEIGHTS) as [keyof typeof ASCII_WEIGHTS, Surplus][];
const unitsFor = reusing((room) => new Units(room));

export function surplusOf(text: string): Surplus {
  spend(text.length * COST.readCharacter);
  const seen: Record<keyof typeof ASCII_WEIGHTS, number> = {
    letter: 0,
    foreignPair: 0,
    capitalAfterCapital: 0,
    hump: 0,
    sharingDigit: 0,
    lineEnd: 0,
    joint: 0,
    cluster: 0,
  };
  let [claude, gemini, digits, lastCode, last, beforeLast] = [0, 0, 0, 0, OTHER, OTHER];
  const holder = unitsFor(text);
  for (let at = 0, { units } = holder, length = holder.write(text); at < length; at++) {
    const code = units[at] as number;
    const kind = code < 128 ? (KINDS[code] as number) : OTHER;
    if (code >= 128) {
      const script = SCRIPT_BY_BLOCK[code >> 4] as (typeof SCRIPTS)[number];
      claude += script[1];
      gemini += script[2];
    } else if (kind <= CAPITAL) {
      seen.letter++;
      if (last === SMALL && kind === SMALL) seen.foreignPair += IS_FOREIGN[lastCode * 128 + code] as number;
      else if (last === SMALL) seen.hump++;
      else if (last === CAPITAL && kind === CAPITAL) seen.capitalAfterCapital++;
      else if (last === PUNCTUATION && beforeLast <= DIGIT) seen.joint++;
    } else if (last === SMALL) {
      // The article "a" is English.
      if (beforeLast <= CAPITAL) seen.foreignPair += IS_FOREIGN[lastCode * 128 + WORD_END] as number;
    } else if (last === PUNCTUATION) {
      if (kind === LINE_BREAK) seen.lineEnd++;
      else if (kind === PUNCTUATION) seen.cluster++;
    }
    if (kind !== DIGIT) digits = 0;
    else if (digits++ % 3 > 0) seen.sharingDigit++;
    beforeLast = last;
    last = kind;
    lastCode = code;
  }

  const surplus = { claude, newClaude: claude, gemini };
  for (const [trait, weights] of TRAITS) {
    const times = seen[trait];
    surplus.claude += times * weights.claude;
    surplus.newClaude += times * weights.newClaude;
    surplus.gemini += times * weights.gemini;
  }
  return surplus;
}

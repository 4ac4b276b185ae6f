/**
 * A word is text that counts the same wherever it stands. Each seam ends one. So that ids, numbers, code and JSON also
 * fall into words that recur, so do a few more points of ASCII at which both tokenizers cut: their
 * patterns take digits apart from all else and in threes, and end a run of letters at a sign. So `a_id=12345, b` is
 * `a`, `_id`, `=`, `123`, `45`, `,` and ` b`.
 *
 * The rules are made into a table of steps, since they run for each character of all new text.
 */
import { isVisible, KIND, kindOf, type Kind } from './character-kinds.js';
import { isSeamBetween } from './seams.js';
import { reusing, Units } from './units.js';

/** What a reader knows of the text behind it. */
interface State {
  readonly last: Kind;
  /** How many of its group of three the last digit is. */
  readonly digits: number;
}

const GROUP = 3;
/** Outside of a number, and in one that may have begun with a digit of another script. Such a number stays one word. */
const UNCOUNTED = 0;
const KINDS = Object.values(KIND);

function after({ last, digits }: State, next: Kind): State {
  const isLost = last === KIND.other || (last === KIND.digit && digits === UNCOUNTED);
  return { last: next, digits: next !== KIND.digit || isLost ? UNCOUNTED : (digits % GROUP) + 1 };
}

function endsWord({ last, digits }: State, next: Kind): boolean {
  if (isSeamBetween(last, next)) return true;
  if (last === KIND.digit) return next === KIND.digit ? digits === GROUP : next !== KIND.other;
  if (next === KIND.digit) return isVisible(last) && last !== KIND.other;
  // An apostrophe may begin an ending such as `'s`.
  return last === KIND.asciiLetter && (next === KIND.sign || next === KIND.slash || next === KIND.newline);
}

/** Leaves the lowest four bits for a kind. */
const numberOf = ({ last, digits }: State): number => (last * (GROUP + 1) + digits) << 4;

/** The state at the start of a text. */
const START = numberOf({ last: KIND.blank, digits: UNCOUNTED });

/** At a state plus a character's kind: twice the next state, plus 1 if a word ends ahead of that character. */
const STEPS = new Uint16Array(numberOf({ last: KIND.other, digits: GROUP + 1 }));
for (const last of KINDS) {
  for (let digits = 0; digits <= GROUP; digits++) {
    const state = { last, digits };
    for (const next of KINDS)
      STEPS[numberOf(state) + next] = 2 * numberOf(after(state, next)) + Number(endsWord(state, next));
  }
}

/** A text cut into words, with no string made for any of them. */
class Words extends Units {
  readonly ends = new Int32Array(this.room + 1);
  readonly hashes = new Int32Array(this.room + 1);
  count = 0;

  read(text: string): this {
    const { units, ends, hashes } = this;
    const length = this.write(text);
    let count = 0;
    let hash = 0;
    // It has no branch on where words end, which a processor cannot foresee.
    for (let at = 0, state = START; at < length; at++) {
      const unit = units[at] as number;
      const step = STEPS[state + kindOf(unit)] as number;
      const ended = step & 1;
      ends[count] = at;
      hashes[count] = hash;
      count += ended;
      hash = Math.imul((hash & (ended - 1)) ^ unit, 0x9e3779b1);
      state = step >> 1;
    }
    ends[count] = length;
    hashes[count] = hash;
    this.count = count + 1;
    return this;
  }
}

const wordsFor = reusing((room) => new Words(room));

/** The result holds until the next call. */
export function splitWords(text: string): Words {
  return wordsFor(text).read(text);
}

import { COST, spend } from '../capacity/effort.js';
import { quote } from '../quote.js';
import { re2js } from './libraries.js';

const LAST_CODE_POINT = 0x10ffff;

/** Unicode has only so many names. */
const known = new Map<string, string>();

/** An escape such as `\p{Script=Greek}`, as members of a character class that re2js can read. */
export function propertyMembers(escape: string): string {
  let members = known.get(escape);
  if (members === undefined) {
    const short = escape.replace(/(?<=\{)(?:Script|sc|General_Category|gc)=/, '');
    known.set(escape, (members = isKnownToRe2(short) ? short : rangesOf(escape)));
  }
  return members;
}

function isKnownToRe2(escape: string): boolean {
  try {
    return Boolean(re2js().RE2JS.compile(escape));
  } catch {
    return false;
  }
}

/** JavaScript knows every alias and property, and is asked about each character in turn. */
function rangesOf(escape: string): string {
  let property: RegExp;
  try {
    property = new RegExp(escape, 'u');
  } catch {
    throw new Error(`${quote(escape)} is not a Unicode property.`);
  }
  spend(LAST_CODE_POINT * COST.readCharacter);
  const has = (code: number): boolean => code <= LAST_CODE_POINT && property.test(String.fromCodePoint(code));
  let ranges = '';
  for (let code = 0; code <= LAST_CODE_POINT; code++) {
    if (!has(code)) continue;
    const first = code;
    while (has(code + 1)) code++;
    ranges += `\\u{${first.toString(16)}}-\\u{${code.toString(16)}}`;
  }
  return ranges;
}

import { propertyMembers } from './unicode-property.js';

/** re2js takes no count above this, and multiplies the counts of repeats that are inside each other. */
const MOST_REPEATS = 1000;
const LARGEST_SIZE = 1_000_000;

const ESCAPE = String.raw`\\(?:[pPux]\{[^}]*\}|[pP][A-Z]|u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|u[\da-fA-F]{4}|x[\da-fA-F]{2}|c[A-Za-z]|k<[^>]*>|Q.*?(?:\\E|$)|[0-7]{1,3}|.)`;
const CLASS = String.raw`\[(?:\[:\^?[a-z]+:\]|\\.|[^\]\\])*\]`;
const GROUP_START = String.raw`\((?:\?(?:<?[=!]|P?<[^>]+>|[a-zA-Z-]*[:)]))?`;
const TOKEN = new RegExp(String.raw`${ESCAPE}|${CLASS}|${GROUP_START}|\{(\d+)(,?)(\d*)\}\??|.`, 'gsu');
const IN_CLASS = new RegExp(String.raw`-(?=\\[dDwW])|${ESCAPE}`, 'gsu');
const NOT_A_LINE_END = String.raw`[^\n\r\u2028\u2029]`;

/** A part of a pattern that a count can follow. */
interface Atom {
  readonly text: string;
  /** The characters and classes in it, with each repeat written out. */
  readonly size: number;
  /** The largest product of counts in it. */
  readonly repeats: number;
}

export interface Simplified extends Atom {
  /** What it holds that cannot run in linear time, as the end of a sentence. */
  readonly obstacle: string | undefined;
}

/** Says the same as a JavaScript pattern, in the smaller language that re2js translates. A malformed one stays so. */
export function simplify(source: string): Simplified {
  const tokens = [...source.matchAll(TOKEN)];
  const has = (sign: RegExp): boolean => tokens.some(([token]) => sign.test(token));
  const [dot, hasNamedGroup] = [has(/^\(\?[a-zA-Z]*s/) ? '.' : NOT_A_LINE_END, has(/^\(\?P?<[^=!]/)];
  const groups: Atom[][] = [[]];
  let obstacle: string | undefined;
  for (const [token, least, comma, most] of tokens) {
    const atoms = groups.at(-1) as Atom[];
    if (token === '(?=' || token === '(?!') obstacle ??= notLinear('lookahead');
    if (/^\\[1-9]/.test(token)) obstacle ??= notLinear('backreference');
    if (token.startsWith('\\k<') && hasNamedGroup) throw new Error(notLinear('backreference'));

    const last = atoms.at(-1);
    if (least !== undefined && last) {
      atoms[atoms.length - 1] = repeated(last, Number(least), comma ? Number(most || Infinity) : Number(least));
    } else if (token.startsWith('(') && !token.endsWith(')')) {
      // Nothing reads what a group captured, and re2js is strict about its name and place.
      groups.push([single(/^\((?:\?P?<[^=!].*)?$/s.test(token) ? '(?:' : token)]);
    } else if (token === ')' && groups.length > 1) {
      const group = joined([...(groups.pop() as Atom[]), single(token)]);
      groups.at(-1)?.push(group);
    } else {
      atoms.push(single(token === '.' ? dot : plainly(token)));
    }
  }
  return { ...joined(groups.flat()), obstacle };
}

function notLinear(feature: string): string {
  return `patterns run in linear time, so they may have no ${feature}.`;
}

function plainly(token: string, inClass = false): string {
  if (token.startsWith('[')) return token.replace(IN_CLASS, (member) => plainly(member, true));
  if (inClass && token === '-') return '\\-';
  if (inClass && token === '\\b') return '\\x08';
  if (/^\\[pP]\{/.test(token)) return inClass ? propertyMembers(token) : `[${propertyMembers(token)}]`;
  return /^\\\P{ASCII}/u.test(token) ? token.slice(1) : token;
}

function single(text: string): Atom {
  return { text, size: 1, repeats: 1 };
}

function joined(atoms: readonly Atom[]): Atom {
  const size = atoms.reduce((sum, atom) => sum + atom.size, 0);
  checkSize(
    Math.max(
      size,
      atoms.reduce((sum, { text }) => sum + text.length, 0),
    ),
  );
  return {
    text: atoms.map(({ text }) => text).join(''),
    size,
    repeats: Math.max(1, ...atoms.map(({ repeats }) => repeats)),
  };
}

/** A count that is too high becomes several. Each length can match in only one way, which keeps matching quick. */
function repeated({ text, size, repeats }: Atom, least: number, most: number): Atom {
  if (least > most) throw new Error(`the numbers in {${least},${most}} are out of order.`);
  const [count, step] = [Math.max(1, most === Infinity ? least : most), Math.floor(MOST_REPEATS / repeats)];
  checkSize(Math.max(count * size, (count / step) * Math.max(text.length, MOST_REPEATS)));
  const exactly = (times: number): string =>
    `${text}{${step}}`.repeat(Math.floor(times / step)) + `${text}{${times % step}}`;
  const upTo = (times: number): string =>
    times <= step ? `${text}{0,${times}}` : `(?:${text}{${step}}${upTo(times - step)}|${upTo(step - 1)})`;
  const written =
    count <= step
      ? `${text}{${least},${most === Infinity ? '' : most}}`
      : `(?:${exactly(least)}${most === Infinity ? `${text}*` : upTo(most - least)})`;
  return { text: written, size: count * size, repeats: Math.min(count, step) * repeats };
}

function checkSize(size: number): void {
  if (size > LARGEST_SIZE)
    throw new Error('it is too large once its repeats are written out. Use maxLength for a bound.');
}

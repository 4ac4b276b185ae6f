import type { SingleBraces } from './ast.js';
import { matchAt } from './match-at.js';
import { NAME, readName, type Name } from './names.js';

/** One `{name}`, with whatever follows the name inside its braces. */
export interface Single extends Pick<SingleBraces, 'suffix'> {
  readonly kind: 'single';
  readonly name: Name;
  readonly start: number;
  readonly end: number;
}

const NUMBER_FORMAT = String.raw`(?:[^{}\n]?[<>^]|0?=)?(?:[-+]| (?=\.))?#?\d*[,_]?(?:\.\d+)?[bcdeEfFgGnosxX%]?`;
const DATE_FORMAT = String.raw`%-?[a-zA-Z][^{}\n]*`;
const FORMAT = String.raw`(?:![rsa])?:(?!\d?\})(?:${NUMBER_FORMAT}|${DATE_FORMAT})|![rsa]`;
// An index or a call, as in JSX; or a format spec that is also the value of an object's key, as in `{id:42}`.
const LIKE_CODE = String.raw`(?:\[[^[\]{}\n]+\]|\(\))[^\s{}]*|:(?:[1-9]\d+|\d+\.\d+|[bcdefgnosx])`;
const SINGLE = new RegExp(String.raw`(?<![$\\])\{(${NAME})(?:(\?)|(${LIKE_CODE})|(${FORMAT}))?\}`, 'uy');

export function readSingle(text: string, start: number): Single | undefined {
  const [, inner = '.', optional, likeCode, format] = matchAt(SINGLE, text, start) ?? [];
  const name = inner === '.' ? undefined : readName(inner);
  const suffix = optional ? 'optional' : format ? 'format' : likeCode ? 'formatOrCode' : undefined;
  return name && { kind: 'single', name, suffix, start, end: SINGLE.lastIndex };
}

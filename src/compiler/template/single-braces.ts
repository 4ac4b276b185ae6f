import type { SingleBraces } from './ast.js';
import { NAME, readName, type Name } from './names.js';

/** One `{name}`, with whatever follows the name inside its braces. */
export interface Single extends Pick<SingleBraces, 'suffix'> {
  readonly kind: 'single';
  readonly name: Name;
  readonly start: number;
  readonly end: number;
}

// Python also takes a space or one digit here, but `{a: 1}` and `{a:1}` are far more often JavaScript.
const NUMBER_FORMAT = String.raw`(?!\d?\})(?:[^{}\n]?[<>^]|0?=)?[-+]?#?\d*[,_]?(?:\.\d+)?[bcdeEfFgGnosxX%]?`;
const DATE_FORMAT = String.raw`%-?[a-zA-Z][^{}\n]*`;
const FORMAT = String.raw`(?:![rsa])?:(?:${NUMBER_FORMAT}|${DATE_FORMAT})|![rsa]`;
const INDEX = String.raw`\[[^[\]{}\n]+\][^\s{}]*`;
const SINGLE = new RegExp(String.raw`(?<![$\\])\{(${NAME})(?:(\?)|(${FORMAT})|(${INDEX}))?\}`, 'uy');

export function readSingle(text: string, start: number): Single | undefined {
  SINGLE.lastIndex = start;
  const [, inner = '.', optional, format, index] = SINGLE.exec(text) ?? [];
  const name = inner === '.' ? undefined : readName(inner);
  const suffix = optional ? 'optional' : format ? 'format' : index ? 'index' : undefined;
  return name && { kind: 'single', name, suffix, start, end: SINGLE.lastIndex };
}

import picocolors from 'picocolors';
import { exactJson } from '../../src/input/long-integers.js';

const { NO_COLOR, FORCE_COLOR, TERM } = process.env;

export const color = picocolors.createColors(
  !NO_COLOR && (FORCE_COLOR ? FORCE_COLOR !== '0' : process.stdout.isTTY === true && TERM !== 'dumb'),
);

/** Controls but the tab, the marks that reorder text, and the separators that some programs take for a line's end. */
const UNSAFE = /(?!\t)[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu;

/** Those that `JSON.stringify` leaves as they are, and those that YAML allows only as escapes. */
export const UNSAFE_IN_JSON = /[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufeff\ufffe\uffff]/g;

export function escapeCharacter(character: string): string {
  return { '\n': '\\n', '\r': '\\r' }[character] ?? `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** Text from a file or a server, made unable to move the cursor, set a colour or pass for a line of ours. */
export function oneLine(text: string): string {
  return text.replace(UNSAFE, escapeCharacter);
}

export function toJson(value: unknown): string {
  return `${exactJson(value, 2).replace(UNSAFE_IN_JSON, escapeCharacter)}\n`;
}

export function printJson(value: unknown): void {
  process.stdout.write(toJson(value));
}

export function print(lines: readonly string[]): void {
  process.stdout.write(lines.map((line) => `${line}\n`).join(''));
}

/** For the person, not for the pipe. */
export function note(line: string): void {
  process.stderr.write(`${line}\n`);
}

export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString('en')} ${noun}${amount === 1 ? '' : 's'}`;
}

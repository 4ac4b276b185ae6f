import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { messageOf } from '../../src/problem.js';
import { fileFailure, usageFailure } from '../failure.js';

export interface TextFile {
  /** As messages show it. */
  readonly name: string;
  readonly text: string;
}

const CAUSES: Record<string, string> = {
  ENOENT: 'There is no such file.',
  EISDIR: 'This is a folder. Give a file.',
  ERR_ENCODING_INVALID_ENCODED_DATA: 'This is not UTF-8 text. Save it as UTF-8.',
};

let stdinIsRead = false;

/** UTF-8, with or without a byte order mark. `-` is standard input. */
export async function readTextFile(path: string): Promise<TextFile> {
  const name = path === '-' ? '<stdin>' : path;
  if (path === '-' && stdinIsRead) throw usageFailure('Only one input can be "-".');
  stdinIsRead ||= path === '-';
  let text: string;
  try {
    const bytes = await (path === '-' ? buffer(process.stdin) : readFile(path));
    text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch (error) {
    const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? ''];
    throw fileFailure({ file: name }, cause ?? `Cannot be read (${messageOf(error)}).`);
  }
  if (text.includes('\0')) {
    throw fileFailure({ file: name }, 'This holds NUL, as UTF-16 without a byte order mark does. Save it as UTF-8.');
  }
  return { name, text };
}

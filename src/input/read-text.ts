import { Text } from '../../schemas/common.js';
import { COST, spend } from '../capacity/effort.js';
import { invalidField, Problem } from '../problem.js';
import { quote } from '../quote.js';
import { validate } from './validate.js';

/** A request's plain-text body. */
export function readText(bytes: Buffer, charset: string): string {
  spend(bytes.length * COST.readCharacter);
  let text: string;
  try {
    const decoder = new TextDecoder(charset, { fatal: true });
    // In one call, Node 20 reads windows-1252 as Latin-1 and loses its quotes and euro sign.
    text = decoder.decode(bytes, { stream: true }) + decoder.decode();
  } catch (error) {
    if (error instanceof RangeError)
      throw new Problem('unsupported_media_type', `The charset ${quote(charset)} is unknown. Send UTF-8.`);
    throw invalidField([], `not valid ${charset}; save it as UTF-8, or name its charset in Content-Type`);
  }
  if (text.includes('\0'))
    throw invalidField(
      [],
      'holds NUL, as UTF-16 read as UTF-8 does; save it as UTF-8, or name its charset in Content-Type',
    );
  return validate(Text, text);
}

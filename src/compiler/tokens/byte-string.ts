/** UTF-8, one character per byte. Such a string is copied into a buffer as `latin1`, with no encoding. */
export function toByteString(text: string): string {
  return isAscii(text) ? text : Buffer.from(text).toString('latin1');
}

export function fromByteString(bytes: string): string {
  return isAscii(bytes) ? bytes : Buffer.from(bytes, 'latin1').toString();
}

/** Then it is its own byte string. */
function isAscii(text: string): boolean {
  return Buffer.byteLength(text) === text.length;
}

/** A body: byte strings in a row, or a buffer. */
export type Bytes = readonly string[] | Buffer;

export function byteLengthOf(bytes: Bytes): number {
  return Buffer.isBuffer(bytes) ? bytes.length : bytes.reduce((sum, { length }) => sum + length, 0);
}

/** Shorter strings are cheaper to join than to write one by one. */
const SHORTEST_WRITE = 256;

/** Returns the part of `room` that they fill. */
export function writeBytes(parts: readonly string[], room: Buffer = Buffer.allocUnsafe(byteLengthOf(parts))): Buffer {
  let end = 0;
  let short = '';
  for (const part of parts) {
    if (part.length < SHORTEST_WRITE) {
      short += part;
      continue;
    }
    if (short) end += room.write(short, end, 'latin1');
    end += room.write(part, end, 'latin1');
    short = '';
  }
  return room.subarray(0, end + room.write(short, end, 'latin1'));
}

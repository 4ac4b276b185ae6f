/** UTF-8, one character per byte. Such strings join without copying, and go to a socket as `latin1` with no encoding. */
export function toByteString(text: string): string {
  return Buffer.from(text).toString('latin1');
}

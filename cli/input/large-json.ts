const [QUOTE, BACKSLASH] = [0x22, 0x5c];
const OPENERS = new Set([0x5b, 0x7b]);
const CLOSERS = new Set([0x5d, 0x7d]);
/** The top level, a list in it, and an item of that list. */
const ITEM_DEPTH = 3;

/** `JSON.parse` for a text that may be longer than a string can be, such as an exported history. */
export function parseLargeJson(bytes: Buffer): unknown {
  const decode = (start: number, end?: number): string =>
    new TextDecoder('utf-8', { fatal: true }).decode(bytes.subarray(start, end));
  // Each item is parsed alone, and stands in the outline as a list that holds its number.
  const items: unknown[] = [];
  let [outline, done, depth] = ['', 0, 0];
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at] as number;
    if (byte === QUOTE) {
      while (++at < bytes.length && bytes[at] !== QUOTE) if (bytes[at] === BACKSLASH) at++;
    } else if (OPENERS.has(byte) && ++depth === ITEM_DEPTH) {
      outline += decode(done, (done = at));
    } else if (CLOSERS.has(byte) && depth-- === ITEM_DEPTH) {
      outline += `[${items.push(JSON.parse(decode(done, (done = at + 1)))) - 1}]`;
    }
  }
  const root = JSON.parse(outline + decode(done)) as unknown;
  for (const holder of membersOf(root).map(([, member]) => member as Record<string, unknown>)) {
    for (const [key, item] of membersOf(holder)) if (Array.isArray(item)) holder[key] = items[item[0] as number];
  }
  return root;
}

function membersOf(value: unknown): [string, unknown][] {
  return typeof value === 'object' && value !== null ? Object.entries(value) : [];
}

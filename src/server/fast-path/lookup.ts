import { randomUUID } from 'node:crypto';
import { isJsonObject } from '../../../schemas/json.js';

const [SHORTEST_BODY, LONGEST_BODY] = [256, 2 * 1024 * 1024];
/** No caller can know it, so finding it again proves which value it replaced. */
const STAND_IN = randomUUID();

export interface Found {
  readonly value: unknown;
  /** Just past the value's last byte. */
  readonly end: number;
}

/** Finds the value of one field of a body by its bytes. */
export interface Lookup {
  readonly field: string;
  /** The first character of its value. */
  readonly opening: '"' | '[';
  /** `raw` is the body as a byte string, and `start` is just past the opening. It may throw if the JSON is not valid. */
  read(raw: string, bytes: Buffer, start: number): Found | undefined;
}

/**
 * `JSON.parse` for valid UTF-8. Most of a compile request came before, and decoding it again would cost more than compiling it,
 * so those fields are cut out and looked up.
 */
export function parserWith(lookups: readonly Lookup[]): (bytes: Buffer) => unknown {
  const fields = new RegExp(`"(${lookups.map(({ field }) => field).join('|')})":\\s*["[]`, 'g');

  const parseAround = (bytes: Buffer): object | undefined => {
    const raw = bytes.toString('latin1');
    const found = new Map<string, unknown>();
    let [rest, done] = ['', 0];
    fields.lastIndex = 0;
    // Nested fields may have the same names, and no value is read twice for them.
    for (let match, tries = 0; tries++ < lookups.length && (match = fields.exec(raw));) {
      const [, field = ''] = match;
      const start = fields.lastIndex;
      const lookup = lookups.find((each) => each.field === field && each.opening === raw[start - 1]);
      const known = found.has(field) ? undefined : lookup?.read(raw, bytes, start);
      if (!known) continue;
      found.set(field, known.value);
      rest += `${bytes.toString('utf8', done, start - 1)}"${STAND_IN}"`;
      fields.lastIndex = done = known.end;
    }
    const body: unknown = found.size > 0 && JSON.parse(rest + bytes.toString('utf8', done));
    if (!isJsonObject(body)) return undefined;
    for (const [field, value] of found) {
      if (body[field] !== STAND_IN) return undefined;
      body[field] = value;
    }
    return body;
  };

  return (bytes) => {
    try {
      const body = bytes.length > SHORTEST_BODY && bytes.length <= LONGEST_BODY && parseAround(bytes);
      if (body) return body;
    } catch {
      // The whole text gives the error its true position.
    }
    return JSON.parse(bytes.toString());
  };
}

import { randomUUID } from 'node:crypto';
import { isJsonObject } from '../../../schemas/json.js';
import { TextStore, type TextCache } from '../../compiler/tokens/text-cache.js';

const SHORTEST_KEPT = 256;
const LONGEST_KEPT = 128 * 1024;
/** Apart from the compiler's caches, since a byte of those saves several times as much work. */
const KEPT_BYTES = 16 * 1024 * 1024;
const PROMPT_FIELD = /"prompt": ?"/g;
const BACKSLASH = 92;
/** No caller can know it, so finding it again proves which string it replaced. */
const STAND_IN = randomUUID();

/** What stands between the quotes of a JSON string, as a byte string, and what it means. */
interface Literal {
  readonly text: string;
  readonly value: string;
}

/**
 * `JSON.parse` for valid UTF-8. Most of a compile request is a prompt that came before, and decoding it again would
 * cost more than compiling it, so the prompt is cut out and looked up by its bytes.
 */
export function parserWithLookup(): (bytes: Buffer) => unknown {
  const literals: TextCache<Literal> = new TextStore(KEPT_BYTES).cache(
    (text) => readLiteral(text, literals),
    ({ text }) => 150 + text.length * 3,
  );
  return (bytes) => {
    const mayBeKept = bytes.length > SHORTEST_KEPT && bytes.length <= LONGEST_KEPT;
    return (mayBeKept ? parseAroundPrompt(bytes, literals) : undefined) ?? JSON.parse(bytes.toString());
  };
}

function parseAroundPrompt(bytes: Buffer, literals: TextCache<Literal>): object | undefined {
  const raw = bytes.toString('latin1');
  PROMPT_FIELD.lastIndex = 0;
  if (!PROMPT_FIELD.test(raw)) return undefined;
  const start = PROMPT_FIELD.lastIndex;
  let end = raw.indexOf('"', start);
  while (end !== -1 && isEscaped(raw, end)) end = raw.indexOf('"', end + 1);
  if (end - start < SHORTEST_KEPT) return undefined;
  try {
    const body: unknown = JSON.parse(bytes.toString('utf8', 0, start) + STAND_IN + bytes.toString('utf8', end));
    if (!isJsonObject(body) || body.prompt !== STAND_IN) return undefined;
    body.prompt = literals(raw.slice(start, end)).value;
    return body;
  } catch {
    // The whole text gives the error its true position.
    return undefined;
  }
}

/** The last line is the one most likely to be new, so all before it is looked up on its own. */
function readLiteral(text: string, literals: TextCache<Literal>): Literal {
  const lastLine = text.lastIndexOf('\\n');
  const cut = lastLine >= SHORTEST_KEPT && lastLine < text.length - 2 && !isEscaped(text, lastLine) ? lastLine + 2 : 0;
  const last = JSON.parse(`"${decode(text.slice(cut))}"`) as string;
  return { text, value: cut === 0 ? last : literals(text.slice(0, cut)).value + last };
}

function isEscaped(text: string, at: number): boolean {
  let first = at;
  while (text.charCodeAt(first - 1) === BACKSLASH) first--;
  return (at - first) % 2 === 1;
}

function decode(byteString: string): string {
  return /[\x80-\xff]/.test(byteString) ? Buffer.from(byteString, 'latin1').toString() : byteString;
}

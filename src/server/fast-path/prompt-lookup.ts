import { fromByteString } from '../../compiler/tokens/byte-string.js';
import type { TextCache, TextStore } from '../../compiler/tokens/text-cache.js';
import type { Lookup } from './lookup.js';

const SHORTEST_KEPT = 256;
const LONGEST_KEPT = 128 * 1024;
const BACKSLASH = 92;

/** What stands between the quotes of a JSON string, as a byte string, and what it means. */
interface Literal {
  readonly text: string;
  readonly value: string;
}

/** A prompt that came before is not decoded again. */
export function promptLookup(store: TextStore): Lookup {
  const literals: TextCache<Literal> = store.cache(
    (text) => readLiteral(text, literals),
    ({ text }) => 150 + text.length * 3,
  );
  return {
    field: 'prompt',
    opening: '"',
    read(raw, _bytes, start) {
      let end = raw.indexOf('"', start);
      while (end !== -1 && isEscaped(raw, end)) end = raw.indexOf('"', end + 1);
      if (end - start < SHORTEST_KEPT || end - start > LONGEST_KEPT) return undefined;
      return { value: literals(raw.slice(start, end)).value, end: end + 1 };
    },
  };
}

/** The last line is the one most likely to be new, so all before it is looked up on its own. */
function readLiteral(text: string, literals: TextCache<Literal>): Literal {
  const lastLine = text.lastIndexOf('\\n');
  const cut = lastLine >= SHORTEST_KEPT && lastLine < text.length - 2 && !isEscaped(text, lastLine) ? lastLine + 2 : 0;
  const last = JSON.parse(`"${fromByteString(text.slice(cut))}"`) as string;
  return { text, value: cut === 0 ? last : literals(text.slice(0, cut)).value + last };
}

function isEscaped(text: string, at: number): boolean {
  let first = at;
  while (text.charCodeAt(first - 1) === BACKSLASH) first--;
  return (at - first) % 2 === 1;
}

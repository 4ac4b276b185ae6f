import { BASE_URL } from '../api/client';
import type { Schemas } from '../api/types';
import { pretty } from '../json';

/** Within single quotes, a POSIX shell gives a meaning only to the quote itself. */
function quoted(text: string): string {
  return `'${text.replaceAll("'", String.raw`'\''`)}'`;
}

export function curlOf(request: Schemas['CompileRequest']): string {
  // Without -g, curl reads the brackets of an IPv6 address as a range.
  return [
    `curl ${BASE_URL.includes('[') ? '-g ' : ''}${quoted(`${BASE_URL}/v1/compile`)}`,
    '-H "Authorization: Bearer $PROMPTC_KEY"',
    "-H 'Content-Type: application/json'",
    // An argument may hold only 128 KB. No line of this JSON can be the word that ends it.
    `--data-binary @- <<'JSON'\n${pretty(request)}\nJSON\n`,
  ].join(' \\\n  ');
}

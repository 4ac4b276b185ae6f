import { Document, Scalar, visit } from 'yaml';
import { escapeCharacter, UNSAFE_IN_JSON } from './terminal.js';

/** Text of several lines is written as it is, line by line, so that a change to one line is a change to one line. */
export function toYaml(value: unknown): string {
  // `compat` quotes what older YAML readers take for something else, such as `no`.
  const document = new Document(value, { aliasDuplicateObjects: false, compat: 'yaml-1.1' });
  visit(document, {
    Scalar(_key, node) {
      if (typeof node.value === 'string' && needsQuotes(node.value)) node.type = Scalar.QUOTE_DOUBLE;
    },
  });
  return document
    .toString({ lineWidth: 0, blockQuote: 'literal', doubleQuotedAsJSON: true })
    .replace(UNSAFE_IN_JSON, escapeCharacter);
}

/** Left to itself, the library loses the spaces of a blank text, and writes `<<` as a merge key. */
function needsQuotes(text: string): boolean {
  return text.trim() === '' || text === '<<' || text.search(UNSAFE_IN_JSON) !== -1;
}

import { COST, spend } from '../../capacity/effort.js';
import type { Passage } from '../tokens/passage.js';
import type { Excerpt, Node, Template } from './ast.js';
import { NAME_CHARACTERS, readName, readPlaceholder, SYSTEM_MESSAGE } from './names.js';

const SIMPLE_DIRECTIVE = new RegExp(String.raw`\{\{\s*(\/\s*)?([.${NAME_CHARACTERS}]+)\s*\}\}`, 'uy');

/** Reads `text` syntax: the placeholders and `{{system_message}}`. All else passes through. */
export function parseText(text: string, passageOf: (text: string) => Passage): Template {
  const nodes: Node[] = [];
  let passedCloser: Excerpt | undefined;
  let passedName: Excerpt | undefined;
  let done = 0;
  const addLiteral = (upTo: number): void => {
    if (upTo > done) nodes.push({ type: 'text', passage: passageOf(text.slice(done, upTo)), offset: done });
  };

  for (let offset = text.indexOf('{{'); offset !== -1; offset = text.indexOf('{{', offset + 1)) {
    spend(COST.parsedNode);
    SIMPLE_DIRECTIVE.lastIndex = offset;
    const [written, slash, inner] = SIMPLE_DIRECTIVE.exec(text) ?? [];
    const name = inner === undefined ? undefined : readName(inner);
    if (written === undefined || !name) continue;
    const placeholder = readPlaceholder(name.text);
    if (slash) {
      passedCloser ??= { written, offset };
    } else if (placeholder || name.text === SYSTEM_MESSAGE) {
      addLiteral(offset);
      nodes.push(
        placeholder
          ? { type: 'placeholder', name: placeholder, offset }
          : { type: 'variable', name, form: 'guarded', written, offset },
      );
      done = offset + written.length;
    } else {
      passedName ??= { written, offset };
    }
  }
  addLiteral(text.length);
  return { text, nodes, passedCloser, passedName };
}

import { COST, spend } from '../../capacity/effort.js';
import { passageOf } from '../tokens/passage.js';
import type { Excerpt, Node, Template } from './ast.js';
import { NAME_CHARACTERS, readName, readPlaceholder, SYSTEM_MESSAGE } from './names.js';

const SIMPLE_TAG = new RegExp(String.raw`\{\{\s*(\/\s*)?([.${NAME_CHARACTERS}]+)\s*\}\}`, 'uy');

/** Reads `text` syntax: the placeholders and `{{system_message}}`. All else passes through. */
export function parseText(text: string): Template {
  const nodes: Node[] = [];
  let closingTag: Excerpt | undefined;
  let passedName: Excerpt | undefined;
  let done = 0;
  const addLiteral = (upTo: number): void => {
    if (upTo > done) nodes.push({ type: 'text', passage: passageOf(text.slice(done, upTo)), offset: done });
  };

  for (let offset = text.indexOf('{{'); offset !== -1; offset = text.indexOf('{{', offset + 1)) {
    spend(COST.parsedTag);
    SIMPLE_TAG.lastIndex = offset;
    const [written, slash, inner] = SIMPLE_TAG.exec(text) ?? [];
    const name = inner === undefined ? undefined : readName(inner);
    if (written === undefined || !name) continue;
    const placeholder = readPlaceholder(name.text);
    if (slash) {
      closingTag ??= { written, offset };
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
  return { text, nodes, closingTag, passedName };
}

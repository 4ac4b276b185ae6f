import { COST, spend } from '../../capacity/effort.js';
import { quote } from '../../quote.js';
import type { Passage } from '../tokens/passage.js';
import { valueNode, type Node, type Template } from './ast.js';
import type { Report } from './fault.js';
import { NAME_CHARACTERS, readName } from './names.js';
import { AS_PYTHON_TEXT } from './ways-out.js';

const BRACES = /\{\{|\}\}|\{([^{}]*)\}|[{}]/g;
// A leading number is a position among arguments, which a state does not have.
const FIELD = new RegExp(String.raw`^(?!\.|\d+(?:\.|$))[.${NAME_CHARACTERS}]+$`, 'u');

/** Reads `python` syntax: a format string whose fields are plain names. */
export function parsePython(text: string, passageOf: (text: string) => Passage, report: Report): Template {
  const nodes: Node[] = [];
  let done = 0;
  const addLiteral = (upTo: number): void => {
    if (upTo > done) nodes.push({ type: 'text', passage: passageOf(text.slice(done, upTo)), offset: done });
  };

  for (const { 0: written, 1: field, index: offset } of text.matchAll(BRACES)) {
    spend(COST.parsedNode);
    const name = field !== undefined && FIELD.test(field) ? readName(field) : undefined;
    const isDoubled = written === '{{' || written === '}}';
    if (!name && !isDoubled) {
      const cause =
        field === undefined
          ? 'has no partner.'
          : 'is not a plain name. Format, convert or pick the value before you put it in state.';
      report({ code: 'template_syntax', message: `${quote(written)} ${cause} ${AS_PYTHON_TEXT}`, offset });
      continue;
    }
    addLiteral(name ? offset : offset + 1);
    if (name) nodes.push(valueNode(name, written, offset));
    done = offset + written.length;
  }
  addLiteral(text.length);
  return { text, nodes };
}

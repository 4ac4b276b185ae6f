import { COST, spend } from '../../capacity/effort.js';
import { quote } from '../../quote.js';
import { valueNode, type Template } from './ast.js';
import type { Report } from './fault.js';
import { NAME_CHARACTERS, readName } from './names.js';
import { Stretch, type PassageOf } from './stretch.js';
import { AS_PYTHON_TEXT } from './ways-out.js';

const BRACES = /\{\{|\}\}|\{([^{}]*)\}|[{}]/g;
// A leading number is a position among arguments, which a state does not have.
const FIELD = new RegExp(String.raw`^(?!\.|\d+(?:\.|$))[.${NAME_CHARACTERS}]+$`, 'u');

/** Reads `python` syntax: a format string whose fields are plain names. */
export function parsePython(text: string, passageOf: PassageOf, report: Report): Template {
  const stretch = new Stretch(text, passageOf);
  for (const { 0: written, 1: field, index: offset } of text.matchAll(BRACES)) {
    spend(COST.parsedNode);
    const name = field !== undefined && FIELD.test(field) ? readName(field) : undefined;
    const end = offset + written.length;
    if (name) {
      stretch.replace(offset, end, valueNode(name, written, offset));
    } else if (written === '{{' || written === '}}') {
      stretch.replace(offset + 1, end);
    } else {
      const cause =
        field === undefined
          ? 'has no partner.'
          : 'is not a plain name. Format, convert or pick the value before you put it in state.';
      report({ code: 'template_syntax', message: `${quote(written)} ${cause} ${AS_PYTHON_TEXT}`, offset });
    }
  }
  stretch.textUpTo(text.length);
  return { text, nodes: stretch.nodes };
}

import { COST, spend } from '../../capacity/effort.js';
import { codeIn } from '../markdown/code.js';
import type { Passage } from '../tokens/passage.js';
import { valueNode, type Node, type Sign, type Template } from './ast.js';
import { readPlaceholder, SYSTEM_MESSAGE, type Name } from './names.js';
import { scan } from './scan.js';

const SIMPLE_DIRECTIVE = /\{\{\s*([\w-]+)\s*\}\}/y;
// `${{total}}` is a price, where `${{ secrets.TOKEN }}` belongs to a CI workflow.
const PRICE = /^\{\{[^\s.()]+\}\}$/;
const LETTER = /\p{L}/u;
// Semantic Kernel's.
const KERNEL_VARIABLE = /^\{\{\s*\$\w+\s*\}\}$/;

/** Reads `text` syntax: the placeholders and `{{system_message}}`. All else passes through. */
export function parseText(text: string, passageOf: (text: string) => Passage): Template {
  const nodes: Node[] = [];
  let done = 0;
  const addLiteral = (upTo: number): void => {
    if (upTo > done) nodes.push({ type: 'text', passage: passageOf(text.slice(done, upTo)), offset: done });
  };

  for (let offset = text.indexOf('{{'); offset !== -1; offset = text.indexOf('{{', offset + 1)) {
    spend(COST.parsedNode);
    const [written, name] = simpleDirectiveAt(text, offset) ?? [];
    if (written === undefined || !name) continue;
    addLiteral(offset);
    nodes.push(valueNode(name, written, offset));
    done = offset + written.length;
  }
  addLiteral(text.length);

  let sign: Sign | undefined;
  for (const found of signsOfTemplate(text)) {
    if (found.kind === 'closer') return { text, nodes, sign: found };
    sign ??= found;
  }
  return { text, nodes, sign };
}

/** The directive at an offset, if it is one that `text` syntax fills. */
function simpleDirectiveAt(text: string, offset: number): [written: string, name: Name] | undefined {
  SIMPLE_DIRECTIVE.lastIndex = offset;
  const [written = '', inner = ''] = SIMPLE_DIRECTIVE.exec(text) ?? [];
  return inner === SYSTEM_MESSAGE || readPlaceholder(inner) ? [written, { text: inner, path: [inner] }] : undefined;
}

/** What would have done something in a template, and passes through here. */
export function* signsOfTemplate(text: string): Generator<Sign> {
  const codeAt = codeIn(text);
  for (const token of scan(text, { singles: false })) {
    if (token.kind === 'doubled') continue;
    const [offset, written] = [token.start, text.slice(token.start, token.end)];
    if (token.kind === 'close') {
      yield { kind: 'closer', written, offset };
    } else if (text[offset - 1] === '$' && !PRICE.test(written)) {
      continue;
    } else if (token.kind === 'variable' || KERNEL_VARIABLE.test(written)) {
      const isFilled = simpleDirectiveAt(text, offset) ?? simpleDirectiveAt(text, offset + 1);
      if (!isFilled) yield { kind: 'directive', written, offset };
    } else if (LETTER.test(written) && !codeAt(offset)) {
      yield { kind: token.kind === 'nearMiss' ? 'foreign' : 'directive', written, offset };
    }
  }
}

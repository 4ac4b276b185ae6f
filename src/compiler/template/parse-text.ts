import { COST, spend } from '../../capacity/effort.js';
import { codeIn } from '../markdown/code.js';
import { valueNode, type Sign, type Template } from './ast.js';
import { matchAt } from './match-at.js';
import { readPlaceholder, SYSTEM_MESSAGE, type Name } from './names.js';
import { scan } from './scan.js';
import { Stretch, type PassageOf } from './stretch.js';

const SIMPLE_DIRECTIVE = /\{\{\s*([\w-]+)\s*\}\}/y;
// `${{total}}` is a price, where `${{ secrets.TOKEN }}` belongs to a CI workflow.
const PRICE = /^\{\{[^\s.()]+\}\}$/;
const LETTER = /\p{L}/u;
// Semantic Kernel's.
const KERNEL_VARIABLE = /^\{\{\s*\$\w+\s*\}\}$/;

/** Reads `text` syntax: the placeholders and `{{system_message}}`. All else passes through. */
export function parseText(text: string, passageOf: PassageOf): Template {
  const stretch = new Stretch(text, passageOf);
  for (let offset = text.indexOf('{{'); offset !== -1; offset = text.indexOf('{{', offset + 1)) {
    spend(COST.parsedNode);
    const [written, name] = simpleDirectiveAt(text, offset) ?? [];
    if (written === undefined || !name) continue;
    stretch.replace(offset, offset + written.length, valueNode(name, written, offset));
  }
  stretch.textUpTo(text.length);

  const { nodes } = stretch;
  let sign: Sign | undefined;
  for (const found of signsOfTemplate(text)) {
    if (found.kind === 'closer') return { text, nodes, sign: found };
    sign ??= found;
  }
  return { text, nodes, sign };
}

/** The directive at an offset, if it is one that `text` syntax fills. */
function simpleDirectiveAt(text: string, offset: number): [written: string, name: Name] | undefined {
  const [written = '', inner = ''] = matchAt(SIMPLE_DIRECTIVE, text, offset) ?? [];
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

import { distance } from 'fastest-levenshtein';
import type { Finding } from '../../../schemas/checks.js';
import { COST, spend } from '../../capacity/effort.js';
import type { Excerpt } from '../../compiler/template/ast.js';
import { PLACEHOLDERS, readPlaceholder, type PlaceholderName } from '../../compiler/template/names.js';
import { readValue } from '../../compiler/template/values.js';
import { quote } from '../../quote.js';
import { codeOf } from '../code.js';
import { at } from '../finding.js';
import type { Subject } from '../subject.js';
import type { Unit } from '../templates.js';

const BRACED = /(\{\{?) {0,8}([A-Za-z][\w .-]{8,48})(\}\}?)/g;

/** A name in braces that is nearly a placeholder, and has no value of its own. */
export function* misspelledPlaceholder({ request, templates }: Subject): Generator<Finding> {
  for (const unit of templates.all) {
    const [opener, closer] = unit.syntax === 'python' ? ['{', '}'] : ['{{', '}}'];
    const codeAt = codeOf(unit);
    for (const { written: text, offset } of excerptsOf(unit)) {
      for (const { 0: written, 1: open, 2: inner = '', 3: close, index } of text.matchAll(BRACED)) {
        spend(COST.parsedNode);
        const name = inner.trim();
        if (open === opener && close === closer && readPlaceholder(name)) continue;
        if (open === '{' && unit.syntax !== 'python' && codeAt(offset + index)) continue;
        const meant = PLACEHOLDERS.find((placeholder) => isNear(name, placeholder));
        if (!meant || (unit.syntax !== 'text' && readValue(request, name.split('.')) !== undefined)) continue;
        const message = `${quote(written)} is not a placeholder, so no block goes there. Write ${opener}${meant}${closer}.`;
        yield { code: 'misspelled_placeholder', severity: 'warning', message, ...at(unit, offset + index) };
      }
    }
  }
}

/** All but the comments. A format string has none, and its text nodes lack the braces that were doubled. */
function excerptsOf({ text, syntax, allNodes }: Unit): Excerpt[] {
  if (syntax === 'python') return [{ written: text, offset: 0 }];
  return allNodes.flatMap((node) => {
    if (node.type === 'text') return { written: node.passage.text, offset: node.offset };
    return node.type === 'variable' ? node : [];
  });
}

/** Hyphens are rare in variables. A name without any must be closer, since `task_instructions` is no typo. */
function isNear(name: string, placeholder: PlaceholderName): boolean {
  const letters = (text: string): string => text.toLowerCase().replace(/[^a-z0-9]/g, '');
  const [given, wanted] = [letters(name), letters(placeholder)];
  const sameStart = given.startsWith(wanted.slice(0, 3));
  if (!name.includes('-')) return sameStart && distance(given, wanted) <= 2;

  const [words, wantedWords] = [name.toLowerCase().split('-'), placeholder.split('-')];
  const shortened = words[0] === wantedWords[0] && words.every((word) => wantedWords.includes(word));
  // With another first word, only a slip within it counts: `tga-`, `ag-`, but not `task-` or `faq-`.
  const slipAtStart = words[0]?.split('').every((letter) => wantedWords[0]?.includes(letter));
  return shortened || distance(given, wanted) <= (sameStart ? wanted.length / 5 : slipAtStart ? 2 : 1);
}

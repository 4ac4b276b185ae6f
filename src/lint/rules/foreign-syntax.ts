import type { Finding } from '../../../schemas/checks.js';
import { TemplateFault } from '../../compiler/template/fault.js';
import { parseTemplate } from '../../compiler/template/parse-template.js';
import { uncutPassage } from '../../compiler/tokens/passage.js';
import { at } from '../finding.js';
import type { Subject } from '../subject.js';

const FILTER = /\{\{\s*[\w.]+\s*\|/;

/** Jinja or Liquid in a prompt whose syntax was left out. In a template, the parser refuses it. */
export function* foreignSyntax({ request, syntax, templates }: Subject): Generator<Finding> {
  const [prompt] = templates.all;
  if (request.syntax != null || syntax !== 'text' || !prompt) return;
  const offset = statementOffset(prompt.text) ?? FILTER.exec(prompt.text)?.index;
  if (offset === undefined) return;
  const message =
    'This looks like Jinja or Liquid, which reaches the model as written. Rewrite it with {{#if name}} and ' +
    '{{#each list}} and send state, or send syntax: "text" to keep it.';
  yield { code: 'foreign_syntax', severity: 'warning', message, ...at(prompt, offset) };
}

/** With every `{{` blanked out, a statement such as `{% if %}` is the only fault that the parser can find. */
function statementOffset(text: string): number | undefined {
  try {
    if (text.includes('{%')) parseTemplate(text.replaceAll('{{', '  '), uncutPassage);
    return undefined;
  } catch (error) {
    if (error instanceof TemplateFault) return error.offset;
    throw error;
  }
}

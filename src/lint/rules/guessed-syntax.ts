import type { Finding } from '../../../schemas/checks.js';
import { describeSign } from '../../compiler/render/guessed-syntax.js';
import { signsOfTemplate } from '../../compiler/template/parse-text.js';
import { at, isAmong } from '../finding.js';
import type { Subject } from '../subject.js';

const CODES = { closer: 'ambiguous_syntax', directive: 'unresolved_variable', foreign: 'foreign_syntax' } as const;

/** Template tags in a prompt that is read as text only because the request does not say. */
export function* guessedSyntax({ templates }: Subject, earlier: readonly Finding[]): Generator<Finding> {
  const [prompt] = templates.all;
  if (!prompt?.template.sign || !prompt.syntaxLeftOut) return;
  const isRefused = prompt.template.sign.kind === 'closer';
  for (const sign of signsOfTemplate(prompt.text)) {
    // What mends the closing tags mends the others too, and warnings must not crowd the errors out.
    if (isRefused && sign.kind !== 'closer') continue;
    const where = at(prompt, sign.offset);
    // A misspelled placeholder passes through too, and has its own finding.
    if (isAmong(earlier, where)) continue;
    yield { code: CODES[sign.kind], severity: isRefused ? 'error' : 'warning', message: describeSign(sign), ...where };
  }
}

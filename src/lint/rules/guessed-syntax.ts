import type { Finding } from '../../../schemas/checks.js';
import { questionGuessedSyntax } from '../../compiler/render/guessed-syntax.js';
import { Problem } from '../../problem.js';
import { at, attempt, findingOf } from '../finding.js';
import type { Subject } from '../subject.js';

/** Template tags in a prompt that is read as text only because the request does not say. */
export function* guessedSyntax({ request, templates }: Subject, earlier: readonly Finding[]): Generator<Finding> {
  const [prompt] = templates.all;
  if (request.syntax != null || !prompt || prompt.parsed instanceof Problem) return;
  const template = prompt.parsed;
  const outcome = attempt(() => questionGuessedSyntax(template));
  if (outcome instanceof Problem) return yield findingOf(outcome, prompt.field);

  const where = at(prompt, template.passedName?.offset);
  // A misspelled placeholder passes through too, and has its own finding.
  if (earlier.some(({ line, column }) => line === where.line && column === where.column)) return;
  for (const { code, message } of outcome) yield { code, severity: 'warning', message, ...where };
}

import type { Warning } from '../../../schemas/compile-result.js';
import { quote } from '../../quote.js';
import type { Template } from '../template/ast.js';
import { problemAt, TemplateFault } from '../template/fault.js';

const FIX = 'Send state to render the prompt as a template, or syntax: "text" to keep it as it is.';

/** A prompt read as text only because nothing said otherwise must not pass a template on unnoticed. */
export function questionGuessedSyntax({ text, passedCloser, passedName }: Template): Warning[] {
  if (passedCloser) {
    const message = `${quote(passedCloser.written)} looks like a template, and all its branches would reach the model. ${FIX}`;
    throw problemAt(
      { text, origin: { kind: 'prompt' } },
      new TemplateFault('ambiguous_syntax', message, passedCloser.offset),
    );
  }
  return passedName
    ? [{ code: 'unresolved_variable', message: `${quote(passedName.written)} stays as written. ${FIX}` }]
    : [];
}

import type { Warning } from '../../../schemas/compile-result.js';
import { quote } from '../../quote.js';
import type { Sign } from '../template/ast.js';
import { problemAt } from '../template/fault.js';

const KEEP_IT = 'syntax: "text" (?syntax=text on the plain-text route) to keep it as it is.';

export function describeSign({ kind, written }: Sign): string {
  if (kind === 'foreign') {
    return `${quote(written)} looks like another template language, and stays as written. Rewrite it and send state, or send ${KEEP_IT}`;
  }
  const effect =
    kind === 'closer' ? 'looks like a template, and all its branches would reach the model' : 'stays as written';
  return `${quote(written)} ${effect}. Send state to render the prompt as a template, or ${KEEP_IT}`;
}

/** A prompt read as text only because nothing said otherwise must not pass a template on unnoticed. */
export function questionGuessedSyntax(text: string, sign: Sign): Warning {
  const message = describeSign(sign);
  if (sign.kind !== 'closer') return { code: 'unresolved_variable', message };
  throw problemAt({ text, origin: { kind: 'prompt' } }, { code: 'ambiguous_syntax', message, offset: sign.offset });
}

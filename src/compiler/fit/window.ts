import type { Warning } from '../../../schemas/compile-result.js';
import { Problem } from '../../problem.js';
import { quote } from '../../quote.js';
import type { WholeCall } from '../plan/call.js';

/** The share of the room that `auto` uses. The rest is for the estimate's error. */
const TRUSTED_SHARE = 0.9;

export function figure(tokens: number): string {
  return tokens.toLocaleString('en');
}

/** The model's window, less the reply's room and a margin. */
export function autoLimit({ model, parameters }: WholeCall): number {
  const { window, replyTokens, reservedTokens } = model;
  const name = quote(parameters.model);
  if (window === undefined) {
    const detail = `promptc does not know the window of the model ${name}. Check its id, or give maxInputTokens as a number.`;
    throw new Problem('unknown_model', detail, { field: ['model'] });
  }
  const { options, settings } = parameters;
  const asked = typeof options.maxOutputTokens === 'number' ? options.maxOutputTokens : settings.maxOutputTokens;
  const reply = Math.max(asked ?? Math.min(replyTokens, window / 4), reservedOf(window, reservedTokens));
  if (reply < window) return Math.floor((window - reply) * TRUSTED_SHARE);
  const detail = `A reply of ${figure(reply)} tokens leaves no room in the window of ${name}, which is ${figure(window)}. Lower maxOutputTokens.`;
  throw new Problem('over_budget', detail, { field: ['maxInputTokens'] });
}

export function windowWarnings({ model, parameters }: WholeCall, total: number): Warning[] {
  const { window = Infinity, reservedTokens } = model;
  const room = window - reservedOf(window, reservedTokens);
  if (total <= room) return [];
  const message = `The call has about ${figure(total)} tokens, and ${quote(parameters.model)} takes ${figure(room)}. Set maxInputTokens to "auto" to drop old turns.`;
  return [{ code: 'over_context_window', message }];
}

/** A family's models with a small window do not set as much of it aside. */
function reservedOf(window: number, reservedTokens: number): number {
  return window > 2 * reservedTokens ? reservedTokens : 0;
}

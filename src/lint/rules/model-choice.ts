import type { Finding } from '../../../schemas/checks.js';
import { Problem } from '../../problem.js';
import { quote } from '../../quote.js';
import type { Subject } from '../subject.js';

const OWN_FORMATS = { claude: 'anthropic', gemini: 'gemini', nova: 'bedrock' } as const;

/** A misspelled id, or a forgotten format, still compiles, but to a call that its author did not mean. */
export function* modelChoice({ request, model, trial }: Subject): Generator<Finding> {
  if (model.id === undefined || (trial instanceof Problem && trial.code === 'unknown_model')) return;
  const { family } = model;
  if (family === undefined && !model.listing) {
    const message = `promptc does not know the model ${quote(model.id)}, so the call gets no cache marks and a rough count. Check its id.`;
    yield { code: 'unknown_model', severity: 'info', message, field: ['model'] };
  } else if (request.format == null && family !== undefined && family !== 'gpt' && family !== 'o') {
    const message = `Without format, the call to ${quote(model.id)} is in OpenAI's shape. Set format to "${OWN_FORMATS[family]}", or to the one that you call it in.`;
    yield { code: 'format_not_given', severity: 'warning', message, field: ['model'] };
  }
}

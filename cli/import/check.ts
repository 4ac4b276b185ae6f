import { Prompt } from '../../schemas/documents.js';
import { MODEL_FIELDS } from '../../schemas/prompt-fields.js';
import { checkDocument } from '../../src/catalog/write/check-document.js';
import { lint } from '../../src/index.js';
import { validate } from '../../src/input/validate.js';
import { attempt, findingOf } from '../../src/lint/finding.js';
import { Problem, type FieldPath } from '../../src/problem.js';
import type { Place } from '../failure.js';
import type { Draft } from './draft.js';
import type { Report } from './report.js';

/** Reports what `apply` or `lint` would refuse, and a setting that a call would lack, at the place that the field came from. */
export function checkPrompt(prompt: Prompt, draft: Draft, report: Report): void {
  const { name, description: _description, ...fields } = prompt;
  const refusal = attempt(() => checkDocument({ kind: 'prompt', id: name, body: validate(Prompt, prompt) }));
  const findings = refusal instanceof Problem ? [findingOf(refusal)] : lint({ ...fields, state: {} }).findings;
  for (const { severity, code, message, field = [] } of findings) {
    const needsModel = !(refusal instanceof Problem) && !prompt.model && MODEL_FIELDS.some((each) => each === field[0]);
    if (needsModel) report.differs(draft.place, 'This prompt names no model, so each request must send one.');
    else if (severity === 'error') report.refuse(placeOf(field, draft), message, code);
    else if (code === 'unsupported_setting') report.differs(placeOf(field, draft), message);
  }
}

function placeOf(field: FieldPath, draft: Draft): Place {
  if (field.length === 0) return draft.place;
  return draft.call.places.get(field.join('.')) ?? placeOf(field.slice(0, -1), draft);
}

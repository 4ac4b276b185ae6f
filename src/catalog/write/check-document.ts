import type { Prompt, Tag } from '../../../schemas/documents.js';
import { LIMITS } from '../../../schemas/limits.js';
import { COST, spend } from '../../capacity/effort.js';
import { authoredTemplates } from '../../compiler/plan/authored-templates.js';
import { checkTools } from '../../compiler/plan/tools.js';
import { checkOneTurn } from '../../compiler/plan/turn-text.js';
import { graphOf } from '../../compiler/plan/workflow-graph.js';
import { checkSyntax } from '../../compiler/template/parse.js';
import { checkJson } from '../../input/check-json.js';
import { textTooLarge } from '../../input/validate.js';
import { Problem, within } from '../../problem.js';
import { checkContentSchema } from '../../verify/content-schema.js';
import type { Edit } from './edit.js';
import { refuseRoundedIntegers } from './rounded-integers.js';

/** The checks that need no other document, beyond those of its schema. */
export function checkDocument({ kind, body, field = [], wasStored }: Edit): void {
  if (body === null) return;
  within(field, () => {
    checkBody(kind, body);
    if (kind === 'prompt' && !wasStored) checkCompilable(body as Prompt);
  });
}

function checkBody(kind: Edit['kind'], body: object): void {
  const { hasRoundedNumber } = checkJson(body);
  const { length } = JSON.stringify(body);
  if (length > LIMITS.textLength) throw textTooLarge('The document');
  spend(length * COST.readCharacter);
  if (hasRoundedNumber) refuseRoundedIntegers(body);
  const workflow = kind === 'prompt' ? (body as Prompt).workflow : undefined;
  if (workflow) graphOf(workflow);
  const schema = kind === 'tag' ? (body as Tag).contentSchema : undefined;
  if (schema !== undefined) within(['contentSchema'], () => checkContentSchema(schema));
}

/** What would fail every compile of it. Its callers may send the tools. */
function checkCompilable(prompt: Prompt): void {
  if (prompt.tools) checkTools(prompt);
  checkOneTurn(prompt);
  for (const template of authoredTemplates(prompt, prompt.syntax ?? 'template')) {
    try {
      checkSyntax(template, template.syntax);
    } catch (error) {
      throw error instanceof Problem
        ? new Problem(error.code, error.message, { ...error.extras, field: template.field })
        : error;
    }
  }
}

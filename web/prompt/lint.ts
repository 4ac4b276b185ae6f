import { answerOf, api, problemOf } from '../api/client';
import type { Finding, Schemas } from '../api/types';

/** A request of the wrong shape is refused before it is linted. Its faults are findings all the same. */
function findingsOfRefusal(error: unknown): Finding[] {
  const problem = problemOf(error);
  if (!problem) throw error;
  const { code, detail, errors, field } = problem;
  if (!errors) return [{ code, severity: 'error', message: detail, field }];
  return errors.map(({ path, message }) => ({
    code,
    severity: 'error',
    message,
    field: path.match(/[^.[\]"]+/g) ?? undefined,
  }));
}

export function lint(body: Schemas['CompileRequest'], signal: AbortSignal): Promise<Finding[]> {
  return answerOf(api.POST('/v1/lint', { body, signal })).then(({ findings }) => findings, findingsOfRefusal);
}
